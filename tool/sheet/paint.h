// From places to the bytes of the pages.
#pragma once

#include "pages/compose.h"
#include "sheet/arrange.h"

namespace snug::tool {

struct PaintedPage {
    PageImage image;
    StoredPage stored; // its hashes are 0 unless they were asked for
};

struct PaintInput {
    const SheetJob &job;
    const OutputNames &names;
    const Sprites &sprites;
    const Cells &cells;
    const Arrangement &arrangement;
};

// With `before`, each page gets its hashes, and one that would show the same as then is read from its file.
std::vector<PaintedPage> paint_pages(const PaintInput &input, std::vector<SharedImage> pixels,
                                     const StoredLayout *before, const Workers &workers);

} // namespace snug::tool
