// Images in, the files of an atlas out. Nothing is written here.
#pragma once

#include "sheet/find.h"
#include "support/deadline.h"
#include "support/workers.h"

namespace snug::tool {

struct BuiltSheet {
    std::vector<OutputFile> files;      // the first is a page
    std::vector<std::string> summaries; // one per scale
};

OutputNames names_for(const SheetJob &job);

// Throws for settings that no images could meet, without looking at a file.
void refuse_contradictions(const SheetJob &job);

// `job` must obey its format. Sources that turn out to be pages of an atlas are taken off the list.
BuiltSheet build_sheet(const SheetJob &job, Sources &sources, Deadline deadline, Notices &notices,
                       const Workers &workers);

} // namespace snug::tool
