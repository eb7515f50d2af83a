#pragma once

#include <snugpack/pack.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace snug::tool {

constexpr int64_t kMaxPixels = int64_t{1} << 28; // in a source or a page: 16384 x 16384
constexpr int32_t kUsualFrameDuration = 100;     // in milliseconds, where nothing gives another

// Straight alpha, not premultiplied.
struct Pixel {
    uint8_t r, g, b, a;

    bool operator==(const Pixel &) const = default;
};

class Image {
  public:
    Image() = default;
    // All transparent.
    explicit Image(Size size) : Image(size, std::make_unique<Pixel[]>(pixel_count(size))) {}
    // For a caller that writes every pixel.
    static Image unfilled(Size size) {
        return {size, std::make_unique_for_overwrite<Pixel[]>(pixel_count(size))};
    }
    static Image filled(Size size, Pixel colour) {
        Image image = unfilled(size);
        std::ranges::fill(image.pixels(), colour);
        return image;
    }

    Size size() const { return size_; }
    std::span<Pixel> pixels() { return {pixels_.get(), pixel_count(size_)}; }
    std::span<const Pixel> pixels() const { return {pixels_.get(), pixel_count(size_)}; }
    std::span<Pixel> row(int32_t y) { return pixels().subspan(size_t(y) * size_t(size_.w), size_t(size_.w)); }
    std::span<const Pixel> row(int32_t y) const {
        return pixels().subspan(size_t(y) * size_t(size_.w), size_t(size_.w));
    }

  private:
    using Pixels = std::unique_ptr<Pixel[]>;

    Image(Size size, Pixels pixels) : size_(size), pixels_(std::move(pixels)) {}
    static size_t pixel_count(Size size) { return size_t(size.w) * size_t(size.h); }

    Size size_{};
    Pixels pixels_;
};

using SharedImage = std::shared_ptr<const Image>;

// Draws a part of a picture that is made of shapes, so that it fills an image of any size.
using Redraw = std::function<Image(Rect part, Size to)>;

} // namespace snug::tool
