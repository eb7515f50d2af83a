#pragma once

#include "sheet/job.h"

namespace snug::tool {

// The atlases of a project file. Throws one error that names every bad key with its line.
std::vector<SheetJob> list_project_jobs(const fs::path &project_file);

} // namespace snug::tool
