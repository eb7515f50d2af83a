#pragma once

#include "builder/jobs/job.h"

namespace snug::tool {

// The atlases of a project file, then its fonts, and then its collages. Throws one error that names every bad
// key with its line.
Jobs list_project_jobs(Stream &project_file);

} // namespace snug::tool
