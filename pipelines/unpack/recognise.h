#pragma once

#include "pipelines/unpack/contents.h"
#include "support/stream.h"

namespace snug::tool::unpack {

// Tells the format from the file's content, not from its name.
Contents read_data_file(Stream &source);

} // namespace snug::tool::unpack
