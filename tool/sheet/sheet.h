// Images in, an atlas out.
#pragma once

#include "sheet/job.h"
#include "support/workers.h"

namespace snug::tool {

enum class SheetMode { kWrite, kCheck };

struct SheetResult {
    std::vector<fs::path> changed; // written; or, by a check, found to be out of date
    Notices notices;
    std::vector<std::string> summaries; // one per scale; none if it was clear that nothing had changed
};

// DIR/NAME, without any ending that the user gave.
fs::path atlas_path(const SheetJob &job);

// Throws for settings that no images could meet, without looking at a file.
void refuse_contradictions(const SheetJob &job);

SheetResult build_sheet(const SheetJob &job, SheetMode mode, const Workers &workers);

// Changes whenever an image is added, changed or deleted.
uint64_t hash_of_inputs(const SheetJob &job);

} // namespace snug::tool
