// The types of image that a page can be. To add one, define an Encoder in a file of its own, and give it a
// row in encoders.cpp.
#pragma once

#include "imaging/image.h"

#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

// Some rows of a page.
struct EncodedBand {
    std::string bytes;
    uint32_t checksum = 0; // for `join`
};

struct Encoder {
    std::string_view name;  // for --image-format
    std::string_view title; // for messages
    std::string_view extension;
    std::string_view media_type;
    // `mark` says whose page it is. Store it where the importer of this type will find it, if there is room.
    EncodedBand (*encode)(const Image &rows, std::string_view mark);

    // Without the rest, a band is the whole page and its bytes are the file. With it, one page keeps all
    // cores busy and is never in memory as a whole, and a rebuild encodes only the bands that have changed.
    int32_t (*band_height)(int32_t width) = nullptr;
    std::string (*join)(Size size, std::span<const EncodedBand> bands, std::string_view mark) = nullptr;
    // The bytes of each band of a file that `join` made.
    std::vector<std::string_view> (*split)(std::string_view file) = nullptr;
};

// The default comes first.
std::span<const Encoder *const> encoders();

} // namespace snug::tool
