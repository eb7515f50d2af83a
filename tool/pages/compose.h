#pragma once

#include "image/pixels.h"
#include "pages/output_names.h"
#include "support/workers.h"

namespace snug::tool {

// An image on a page. It may reach over the page's edge.
struct Patch {
    SharedImage image;
    int32_t x, y;
    Turn turn;
};

struct PagePlan {
    size_t index;
    Size size;
    std::vector<Patch> patches; // that do not overlap
    std::string known_bytes{};  // of its file, if an earlier build has encoded the same page
};

struct PageImage {
    std::string bytes; // of its file, with its mark
    uint64_t pixel_hash = 0;
};

// Throws if a page would have more pixels than an image may.
void refuse_vast_pages(std::span<const Size> pages);

// Each image is let go once it is drawn, so the files grow into the memory that the pixels leave.
std::vector<PageImage> compose_pages(std::vector<PagePlan> pages, const OutputNames &names,
                                     const Workers &workers);

} // namespace snug::tool
