// Heavy decoders live in shared libraries, which are loaded only when a file needs one. A host says how, so
// that no lower layer knows the system.
#pragma once

#include <string>

namespace snug::tool {

struct LibraryName {
    const char *title;   // such as "librsvg"
    const char *stem;    // of its file, such as "librsvg-2"
    int version;         // of its binary interface
    const char *package; // in Debian
};

// It stays loaded as long as the process, so this can be copied and dropped freely.
struct Library {
    void *handle = nullptr;
    // Also finds the functions of the libraries that it uses. Null if there is none of that name.
    void *(*find)(void *handle, const char *function) = nullptr;
    std::string why_missing{}; // such as "librsvg, which ..."; empty if it was loaded
};

// For any thread.
using LibraryLoader = Library (*)(const LibraryName &name);

inline Library load_no_library(const LibraryName &name) {
    return {.why_missing = std::string(name.title) + ", which this build of snugpack cannot load"};
}

} // namespace snug::tool
