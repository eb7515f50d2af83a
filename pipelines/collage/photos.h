#pragma once

#include "support/context.h"
#include "support/reader.h"

#include <snugpack/pack.hpp>

namespace snug::tool {

struct SkippedFile {
    std::string file, why;

    // `message` is of the form "file: why".
    static SkippedFile from_message(const std::string &file, std::string_view message);
};

struct Photo {
    std::string file;
    Size size{};          // upright
    Rect place{}, crop{}; // once it is on a page
    std::string date{};   // see Exif
    uint64_t file_bytes = 0;
    uint32_t subject = 0; // the same for its copies; 0 if it has none
};

struct Photos {
    std::vector<Photo> usable;
    std::vector<SkippedFile> skipped;
    std::vector<std::string> pages; // of a collage, which are no photos
};

// From their headers.
Photos measure_photos(std::vector<std::string> files, const Reader &reader, const Context &context);

} // namespace snug::tool
