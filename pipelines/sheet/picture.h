#pragma once

#include "pipelines/sheet/atlas.h"

namespace snug::tool {

// Of a picture that comes from an animated file.
struct FileFrame {
    size_t number;
    size_t cell; // of the grid; else 0
    int32_t duration, plays;
};

// One whole image, and what its source said of it.
struct Picture {
    std::string name;
    Image pixels;
    std::optional<NineSlice> nine_slice{};
    std::optional<Pivot> pivot{};
    std::optional<FileFrame> frame{};
};

} // namespace snug::tool
