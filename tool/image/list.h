#pragma once

#include "support/files.h"

#include <span>

namespace snug::tool {

struct SkippedFile {
    std::string file, why;

    // `message` is of the form "file: why".
    static SkippedFile from_message(const std::string &file, std::string_view message);
};

struct ImageList {
    std::vector<std::string> files;
    std::vector<SkippedFile> skipped; // also folders that cannot be read, and images of other types
};

// Files are taken whatever their ending, and folders give their images, by name. A file that is reached twice
// counts once. Throws for a path that does not exist.
ImageList list_images(std::span<const std::string> paths, bool recursive);

// For a job that is left with no image.
[[noreturn]] void throw_no_images(std::span<const std::string> paths, std::span<const SkippedFile> skipped);

} // namespace snug::tool
