#pragma once

#include "imaging/annotations.h"
#include "pipelines/sheet/atlas.h"

namespace snug::tool {

// Of a picture that comes from an animated file.
struct FileFrame {
    size_t number;
    size_t cell; // of the grid, or among the file's slices; else 0
    int32_t duration, plays;
    std::shared_ptr<const std::vector<Clip>> clips{}; // only with the file's first picture, if it has any
};

// One whole image, and what its source said of it.
struct Picture {
    std::string name;
    Image pixels;
    std::optional<NineSlice> nine_slice{};
    std::optional<Pivot> pivot{};
    std::optional<FileFrame> frame{};
    Redraw redraw{};                 // if it is made of shapes; valid while its source is being imported
    std::vector<Image> companions{}; // of the same size
};

} // namespace snug::tool
