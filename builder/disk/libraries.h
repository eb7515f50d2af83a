#pragma once

#include "support/library.h"

namespace snug::tool {

// The system's LibraryLoader. Windows and WebAssembly have no such libraries, and give only the reason.
Library load_system_library(const LibraryName &name);

} // namespace snug::tool
