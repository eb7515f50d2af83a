// One image file becomes one or more whole pictures at the atlas's scale.
#pragma once

#include "image/image.h"
#include "sheet/find.h"

namespace snug::tool {

struct Picture {
    std::string name;
    Image pixels;
    std::optional<NineSlice> nine_slice;
};

struct Scaling {
    double factor;
    ScaleFilter filter;
};

// A grid's cells that are not empty, named NAME_N by their place; else the image, less any nine-patch marks.
std::vector<Picture> cut_source(const Source &source, Scaling scaling);

} // namespace snug::tool
