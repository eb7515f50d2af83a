// What the sheet and the font pipeline give.
#pragma once

#include "pipelines/pages/named_buffer.h"
#include "support/notice.h"

#include <snugpack/pack.hpp>

namespace snug::tool {

struct PageSummary {
    std::string name;
    Size size;
    size_t item_count;
    double scale = 1;
};

struct BuiltAtlas {
    std::vector<NamedBuffer> files; // the first is a page
    std::vector<PageSummary> pages;
    std::vector<std::string> summaries; // one per scale, such as "12 sprites on 1 page (64x64), 3.10% waste"
    Notices notices;
    std::string cache; // speeds up the next build
};

} // namespace snug::tool
