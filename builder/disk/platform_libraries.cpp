// For all systems, and apart from the rest of the platform, because <snugpack/sheet.hpp> needs only this.
#include "builder/disk/libraries.h"

#include <cstdio>
#include <mutex>

snug::tool::Library snug::tool::load_system_library_quietly(const LibraryName &name) {
#ifdef __GLIBC__ // where it is a variable
    static std::once_flag once;
    std::call_once(once, [] {
        if (std::FILE *nowhere = std::fopen("/dev/null", "we")) stderr = nowhere;
    });
#endif
    return load_system_library(name);
}

#if defined(_WIN32) || defined(__EMSCRIPTEN__)

snug::tool::Library snug::tool::load_system_library(const LibraryName &name) { return load_no_library(name); }

#else

#include <fmt/format.h>

#include <dlfcn.h>

snug::tool::Library snug::tool::load_system_library(const LibraryName &name) {
#ifdef __APPLE__
    const std::string file = fmt::format("{}.{}.dylib", name.stem, name.version);
#else
    const std::string file = fmt::format("{}.so.{}", name.stem, name.version);
#endif
    // It is never closed: GLib's types, for one, cannot be unloaded.
    if (void *handle = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL))
        return {handle, [](void *library, const char *function) { return dlsym(library, function); }};
    const char *cause = dlerror();
    return {.why_missing = fmt::format("{} (the package {} in Debian), which cannot be loaded: {}",
                                       name.title, name.package, cause ? cause : file.c_str())};
}

#endif
