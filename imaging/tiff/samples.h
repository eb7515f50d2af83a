// Turns the rows that libtiff has decompressed into pixels (TIFF 6.0, sections 3 to 6, 16, 18 and 19).
// libtiff's own conversion premultiplies alpha, and knows neither CMYK profiles nor floats.
#pragma once

#include "imaging/image.h"

#include <vector>

namespace snug::tool {

struct TiffSamples {
    enum class Colour { kWhiteIsZero, kGrey, kRgb, kPalette, kCmyk };
    enum class Alpha { kNone, kPremultiplied, kStraight };

    Colour colour = Colour::kGrey;
    Alpha alpha = Alpha::kNone;
    size_t alpha_at = 0; // among a pixel's samples
    size_t per_pixel = 1;
    uint32_t bits = 8;
    bool is_float = false;
    std::vector<Pixel> palette{};

    size_t colour_count() const { return colour == Colour::kCmyk ? 4 : colour == Colour::kRgb ? 3 : 1; }
    bool has_known_depth() const;

    // Gives `count` samples of 16 bits, to every `step`-th place. A palette's indexes stay as they are.
    void widen(const uint8_t *row, size_t count, uint16_t *to, size_t step) const;
    // From a row of those. CMYK fills all four channels, so its alpha goes to `ink_alpha`, if it has any.
    void compose(const uint16_t *wide, std::span<Pixel> to, uint8_t *ink_alpha) const;
};

} // namespace snug::tool
