// The types of image that a page can be. To add one, define an Encoder in a file of its own, and give it a
// row in encoders.cpp.
#pragma once

#include "imaging/image.h"
#include "support/context.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

struct BlockFormat;
struct Encoder;

// The default comes first.
std::span<const Encoder *const> encoders();

// What a page's four channels mean, and so what a lossy encoder may do to them.
enum class Channels {
    kStraight, // the colour of a clear pixel is the encoder's to choose
    kBled,     // it is that of the nearest visible pixels
    kPremultiplied,
    kKeptColour, // colour counts at any alpha
    kData        // likewise, and they are no colours
};

// How a page is stored.
struct Encoding {
    const Encoder *encoder = encoders().front();
    int32_t colors = 0; // of a palette; 0: none
    bool dithers = false;
    int32_t quality = 0; // 0: lossless
    const BlockFormat *blocks = nullptr;
    bool has_mipmaps = false;
    bool has_srgb_format = false; // the GPU is to turn its texels into linear light
    std::optional<Pixel> background{};
    Channels channels = Channels::kStraight;

    // Whether its pixels can depend on the decoder.
    bool is_lossy() const { return quality > 0 || blocks != nullptr; }
    bool is_banded() const;
    // Whether a pixel keeps its colour at any alpha, and has all levels of that.
    bool has_full_alpha() const;
    // Of all that can make two pages with equal pixels differ, but for the encoder. 0 if nothing is asked
    // for.
    uint64_t hash() const;
};

struct WholePage {
    Image pixels;              // an encoder that is not lossy leaves here what its file shows
    std::vector<Rect> sprites; // they do not overlap; all other pixels are `blank`
    Pixel blank;
    // Says whose page it is. Store it where the importer of this type will find it, if there is room.
    std::string_view mark;
    const Encoding &encoding;
    const Context &context;
};

// Some rows of a page.
struct EncodedBand {
    std::string bytes;
    uint32_t checksum = 0; // for `join`
};

// With it, a page is never in memory as a whole, and a rebuild encodes only the bands that have changed.
struct BandEncoder {
    int32_t (*height)(int32_t width);
    EncodedBand (*encode)(const Image &rows);
    std::string (*join)(Size size, std::span<const EncodedBand> bands, std::string_view mark);
    // The bytes of each band of a file that `join` made.
    std::vector<std::string_view> (*split)(std::string_view file);
};

struct Encoder {
    std::string_view name;  // for --image-format
    std::string_view title; // for messages
    std::string_view extension;
    std::string_view media_type;
    std::string (*encode)(WholePage &page);
    const BandEncoder *bands = nullptr; // used instead, unless there is a palette

    bool has_alpha = true;
    bool takes_palette = false;
    std::optional<int32_t> usual_quality{}; // if it takes one
    std::string_view usual_blocks{};        // a BlockFormat's name, if it holds a GPU texture
    // For a type that has no importer. It gets the start of a file, which may be of any kind.
    std::string (*read_mark)(std::string_view start) = nullptr;
};

inline bool Encoding::is_banded() const { return encoder->bands != nullptr && colors == 0; }

} // namespace snug::tool
