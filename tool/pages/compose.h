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
};

// Throws if a page would have more pixels than an image may.
void refuse_vast_pages(std::span<const Size> pages);

// The bytes of each page's image file, with its mark. Each image is let go once it is drawn, so the files
// grow into the memory that the pixels leave.
std::vector<std::string> compose_pages(std::vector<PagePlan> pages, const OutputNames &names,
                                       const Workers &workers);

} // namespace snug::tool
