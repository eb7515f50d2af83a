#pragma once

#include "imaging/image.h"

#include <optional>
#include <string_view>

namespace snug::tool {

// The smallest rectangle around all pixels whose alpha is above `threshold`.
std::optional<Rect> visible_part(const Image &image, uint8_t threshold = 0);

// The same, but a colour above `threshold` counts too.
std::optional<Rect> coloured_part(const Image &image, uint8_t threshold);

Image crop(const Image &image, Rect part);
// The same, but colour under alpha 0 is dropped: it would keep equal sprites apart, and it compresses badly.
Image cut_out(const Image &image, Rect part);

enum class ScaleFilter { kSmooth, kNearest };

// Scales without mixing colours, for pixel art.
Image pick_nearest(const Image &image, Size size);

uint64_t hash_of(const Image &image, uint64_t seed = 0);

// A whole picture's pixel hash is the sum over its rows, which may thus come in any order. `top` is the
// number of the first. Seals store it, so it must not change.
uint64_t hash_rows(const Image &rows, int32_t top = 0);

// Stands for the pixel hash of a page whose pixels can depend on the decoder. Seals store this too.
uint64_t hash_of_lossy_file(std::string_view bytes);

enum class Turn { kNone, kClockwise, kCounterClockwise };

// Copies `source`, turned, with its top left corner at (x, y). What falls outside `target` is left out.
void blit(const Image &source, Turn turn, int32_t x, int32_t y, Image &target);

} // namespace snug::tool
