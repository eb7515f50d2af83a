#pragma once

#include "support/library.h"

namespace snug::tool {

// The system's LibraryLoader. Windows and WebAssembly have no such libraries, and give only the reason.
Library load_system_library(const LibraryName &name);

// For the command, which owns its process. Codecs print their complaints to C's `stderr`, so from now on
// that leads nowhere, if the system allows. write_to_stderr still works.
Library load_system_library_quietly(const LibraryName &name);

} // namespace snug::tool
