#pragma once

#include "sheet/find.h"
#include "sheet/formats/format.h"
#include "sheet/output_names.h"

namespace snug::tool {

// Writes all of `files` or none, and never over a source. Then removes those of `old_pages` that the atlas no
// longer has, with their data files. Returns the paths written.
std::vector<fs::path> write_atlas(const std::vector<OutputFile> &files, const OutputNames &names,
                                  const std::vector<Source> &sources, const std::vector<fs::path> &old_pages,
                                  const Format &format);

} // namespace snug::tool
