#include "pipelines/sheet/nine_patch.h"

#include "support/text.h"

#include <algorithm>

namespace snug::tool {
namespace {

struct MarkedSide {
    bool is_clean = true;
    bool is_marked = false;
    int32_t before = 0, after = 0; // unmarked pixels at either end
    std::vector<int32_t> inner;    // where each further run of them begins and ends
};

// A soft brush or a lossy optimiser leaves marks that are nearly black and nearly opaque, and a haze around
// them.
bool is_dark(Pixel pixel) { return std::max({pixel.r, pixel.g, pixel.b}) < 48; }
bool is_mark(Pixel pixel) { return pixel.a >= 128 && is_dark(pixel); }

// The aapt tool also takes a white background, and red marks for optical bounds.
bool is_background(Pixel pixel) {
    return pixel.a < (is_dark(pixel) ? 128 : 16) ||
           (pixel.a == 255 && pixel.r == 255 && pixel.g == pixel.b && pixel.g % 255 == 0);
}

template <class PixelAt> MarkedSide read_side(int32_t length, PixelAt pixel_at) {
    MarkedSide side;
    for (int32_t i = 0; i < length; ++i) {
        const Pixel pixel = pixel_at(size_t(i) + 1);
        if (is_background(pixel)) continue;
        side.is_clean &= is_mark(pixel);
        if (!side.is_marked) side.before = i;
        if (const int32_t last_end = length - side.after; side.is_marked && last_end < i)
            side.inner.insert(side.inner.end(), {last_end, i});
        side.is_marked = true;
        side.after = length - 1 - i;
    }
    return side;
}

} // namespace

bool has_nine_patch_name(std::string_view name) { return ascii_lower(name).ends_with(".9.png"); }

std::optional<NineSlice> read_nine_patch_marks(const Image &image) {
    const Size size = image.size();
    if (size.w < 3 || size.h < 3 || !is_background(image.row(0)[0])) return std::nullopt;
    const MarkedSide top = read_side(size.w - 2, [&](size_t x) { return image.row(0)[x]; });
    const MarkedSide left = read_side(size.h - 2, [&](size_t y) { return image.row(int32_t(y)).front(); });
    const MarkedSide bottom = read_side(size.w - 2, [&](size_t x) { return image.row(size.h - 1)[x]; });
    const MarkedSide right = read_side(size.h - 2, [&](size_t y) { return image.row(int32_t(y)).back(); });
    if (!top.is_clean || !left.is_clean || !bottom.is_clean || !right.is_clean) return std::nullopt;
    if (!top.is_marked && !left.is_marked) return std::nullopt;

    NineSlice slice{{top.before, left.before, top.after, left.after}, std::nullopt, top.inner, left.inner};
    const MarkedSide &across = bottom.is_marked ? bottom : top;
    const MarkedSide &down = right.is_marked ? right : left;
    if (bottom.is_marked || right.is_marked)
        slice.padding = {across.before, down.before, across.after, down.after};
    return slice;
}

} // namespace snug::tool
