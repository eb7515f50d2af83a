// Images in, an atlas out: find, load, arrange, compose, write.
#pragma once

#include "pages/output_names.h"
#include "sheet/formats/format.h"
#include "support/workers.h"

namespace snug::tool {

struct SheetJob {
    std::vector<fs::path> inputs;
    OutputNames names;
    const Format *format;
    bool trim;
    bool dedupe;
    PackOptions packing;
};

struct SheetResult {
    Layout layout;
    size_t sprite_count;
    size_t region_count;
    size_t passed_over; // files that look like images of another type
    std::vector<fs::path> written;
};

SheetResult build_sheet(const SheetJob &job, const Workers &workers);

} // namespace snug::tool
