#pragma once

#include "builder/disk/platform.h"
#include "support/reader.h"

namespace snug::tool {

// For the pipelines, whose names are then paths.
const Reader &disk();

// Nothing unless it is a regular file that can be read.
inline std::optional<std::string> read_if_present(const Path &path) {
    return disk().read_if_present(path.string());
}

// Such as "out/a.png: cannot write: No space left on device". By default the cause is errno's.
[[noreturn]] void throw_cannot(const char *action, const Path &path, std::error_code cause = {});
// False if not all have reached the system.
bool write_bytes(std::FILE *file, std::string_view bytes);

// Also through links. False if either does not exist.
bool is_same_file(const Path &a, const Path &b);
// Absolute and normal, and through the links in as much of it as exists.
Path resolved_path(const Path &path);
// Where a write to `path` lands: absolute, and through every link, also one to a file that is not there yet.
Path final_path(const Path &path);
// The names in a folder, sorted. None if it cannot be read.
std::vector<std::string> list_folder_names(const Path &folder);

} // namespace snug::tool
