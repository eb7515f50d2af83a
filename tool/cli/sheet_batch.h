// The atlases of one command. All are built, and all their outputs judged, before any is written. An atlas
// whose images fail does not stop the others; a file that must not be replaced does.
#pragma once

#include "sheet/job.h"

namespace snug::tool {

// Throws if any is out of date.
void check_sheets(const std::vector<SheetJob> &jobs);
// `was_interrupted` is set, even if this throws, when Ctrl-C has cut the searches short.
void write_sheets(const std::vector<SheetJob> &jobs, bool force, bool &was_interrupted);

// The message of the Error that the step throws, or nothing.
std::string fault_of(const std::function<void()> &step);

} // namespace snug::tool
