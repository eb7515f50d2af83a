// One image file becomes one or more whole pictures.
#pragma once

#include "image/image.h"
#include "sheet/find.h"

namespace snug::tool {

// Of a picture that comes from an animated file.
struct FileFrame {
    size_t number;
    size_t cell; // of the grid; else 0
    int32_t duration, plays;
};

struct Picture {
    std::string name;
    Image pixels;
    std::optional<NineSlice> nine_slice{};
    std::optional<Pivot> pivot{};
    std::optional<FileFrame> frame{};
};

struct CutNotes {
    bool is_page = false; // of an atlas, and found in a folder; it gives no picture
    std::string remark{};
};

// A grid's cells that are not empty, named NAME_N by their place; else the image, less any nine-patch marks.
// An animated file gives that for each frame, and those after the first are named NAME#N.
CutNotes cut_source(const Source &source, const std::function<void(Picture)> &take);

} // namespace snug::tool
