#pragma once

#include "unpack/contents.h"

namespace snug::tool::unpack {

// Tells the format from the file's content, not from its name.
Contents read_data_file(const fs::path &path);

} // namespace snug::tool::unpack
