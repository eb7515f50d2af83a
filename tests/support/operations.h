// Reads bytes as a sequence of calls, makes them on the real thing and on a naive model with real pixels, and
// throws if the two disagree. Seeded tests and libFuzzer supply the bytes.
#pragma once

#include "support/require.h"

#include <snugpack/pack.hpp>

#include <algorithm>

namespace snug::test {

void play_atlas_operations(std::span<const uint8_t> bytes);
void play_cache_operations(std::span<const uint8_t> bytes);

class Choices {
  public:
    explicit Choices(std::span<const uint8_t> bytes) : bytes_(bytes) {}

    bool are_left() const { return !bytes_.empty(); }
    int32_t pick(int32_t low, int32_t high) {
        if (bytes_.empty()) return low;
        const uint8_t byte = bytes_.front();
        bytes_ = bytes_.subspan(1);
        return low + byte % (high - low + 1);
    }
    bool one_in(int32_t count) { return pick(1, count) == count; }
    // Mostly small.
    Size size(int32_t longest) {
        const int32_t reach = one_in(8) ? longest : longest / 6 + 1;
        return {pick(1, reach), pick(1, reach)};
    }

  private:
    std::span<const uint8_t> bytes_;
};

// Each pixel holds the number of the image that was last drawn there.
class Texture {
  public:
    Texture(Size size, int32_t layers)
        : size_(size), layers_(layers), pixels_(size_t(size.w * size.h * layers)) {}

    Size size() const { return size_; }
    int32_t layers() const { return layers_; }

    void fill(Rect rect, int32_t layer, uint64_t image) {
        for (int32_t y = 0; y < rect.h; ++y) std::ranges::fill(row(rect, layer, y), image);
    }
    bool shows(Rect rect, int32_t layer, uint64_t image) {
        for (int32_t y = 0; y < rect.h; ++y)
            if (std::ranges::count(row(rect, layer, y), image) != rect.w) return false;
        return true;
    }
    void copy(Texture &source, Rect from, int32_t from_layer, Rect to, int32_t to_layer) {
        require(from.w == to.w && from.h == to.h, "a copy changes size");
        for (int32_t y = 0; y < from.h; ++y)
            std::ranges::copy(source.row(from, from_layer, y), row(to, to_layer, y).begin());
    }

  private:
    std::span<uint64_t> row(Rect rect, int32_t layer, int32_t y) {
        require(rect.x >= 0 && rect.y >= 0 && rect.x + rect.w <= size_.w && rect.y + rect.h <= size_.h &&
                    layer >= 0 && layer < layers_,
                "a rectangle is out of bounds");
        return std::span(pixels_).subspan(size_t((layer * size_.h + rect.y + y) * size_.w + rect.x),
                                          size_t(rect.w));
    }

    Size size_;
    int32_t layers_;
    std::vector<uint64_t> pixels_;
};

inline bool is_same(Rect a, Rect b) { return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h; }

inline bool contains(Rect outer, Rect inner) {
    return inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.w <= outer.x + outer.w &&
           inner.y + inner.h <= outer.y + outer.h;
}

inline bool are_apart(Rect a, Rect b, int32_t padding) {
    return a.x + a.w + padding <= b.x || b.x + b.w + padding <= a.x || a.y + a.h + padding <= b.y ||
           b.y + b.h + padding <= a.y;
}

} // namespace snug::test
