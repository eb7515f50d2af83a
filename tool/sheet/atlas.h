// A finished atlas, as a format's writer sees it.
#pragma once

#include "pages/write.h"

#include <snugpack/pack.hpp>

#include <string>
#include <vector>

namespace snug::tool {

struct Frame {
    std::string name;
    int32_t x, y; // on its page
    bool rotated; // clockwise; it then covers kept.h by kept.w
    Size source_size;
    Rect kept; // the part of the source that the page holds

    bool is_trimmed() const { return kept.w != source_size.w || kept.h != source_size.h; }
};

struct AtlasPage {
    std::string stem; // of its files' names
    Size size;
    std::vector<Frame> frames; // by name

    std::string image_name() const { return stem + ".png"; }
};

struct Atlas {
    std::vector<AtlasPage> pages;
};

} // namespace snug::tool
