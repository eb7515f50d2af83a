// Both effects start from the glyph's alpha, so they work alike on outlines, pixel fonts and emoji.
#include "pipelines/font/effects.h"

#include <cmath>

namespace snug::tool::font {
namespace {

// From 0 to 1, and 0 beyond its sides.
struct AlphaPlane {
    Size size;
    std::vector<float> values;

    explicit AlphaPlane(Size own) : size(own), values(size_t(own.w) * size_t(own.h)) {}

    float &at(int32_t x, int32_t y) { return values[size_t(y) * size_t(size.w) + size_t(x)]; }
    float get(int32_t x, int32_t y) const {
        const bool is_within = x >= 0 && y >= 0 && x < size.w && y < size.h;
        return is_within ? values[size_t(y) * size_t(size.w) + size_t(x)] : 0;
    }
};

Pixel pixel_in(const Mask &mask, int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x >= mask.size.w || y >= mask.size.h) return {};
    const uint8_t *own = &mask.levels[(size_t(y) * size_t(mask.size.w) + size_t(x)) * size_t(mask.channels)];
    return mask.channels == 1 ? Pixel{255, 255, 255, *own} : Pixel{own[0], own[1], own[2], own[3]};
}

// A pixel that is covered by c has the glyph's edge about c - 1/2 past its centre. The outline ends `width`
// farther.
void spread_from(int32_t x, int32_t y, float covered, const AlphaPlane &distances, float width,
                 AlphaPlane &to) {
    const int32_t reach = distances.size.w - 1;
    for (int32_t dy = -reach; dy <= reach; ++dy) {
        for (int32_t dx = -reach; dx <= reach; ++dx) {
            float &alpha = to.at(x + dx, y + dy);
            alpha =
                std::max(alpha, std::min(width + covered - distances.get(std::abs(dx), std::abs(dy)), 1.0F));
        }
    }
}

// There must be room for it around the ink.
AlphaPlane with_outline(const AlphaPlane &glyph, const Effects &effects, bool is_mono) {
    if (effects.outline == 0) return glyph;
    AlphaPlane distances({effects.whole_outline() + 1, effects.whole_outline() + 1});
    for (int32_t y = 0; y < distances.size.h; ++y)
        for (int32_t x = 0; x < distances.size.w; ++x) distances.at(x, y) = std::sqrt(float(x * x + y * y));
    AlphaPlane grown = glyph;
    for (int32_t y = 0; y < glyph.size.h; ++y) {
        for (int32_t x = 0; x < glyph.size.w; ++x) {
            const float own = glyph.get(x, y);
            const float beside = std::min(
                {glyph.get(x - 1, y), glyph.get(x + 1, y), glyph.get(x, y - 1), glyph.get(x, y + 1)});
            // Resizing leaves a faint halo around an emoji, which is not its edge.
            constexpr float kFaint = 0.03F;
            if (own > kFaint && (own < 1 || beside < 1))
                spread_from(x, y, own, distances, float(effects.outline), grown);
        }
    }
    if (is_mono)
        for (float &alpha : grown.values) alpha = alpha >= 0.5F ? 1 : 0;
    return grown;
}

// Along the rows. The result is transposed, so a second call does the columns. The bell is a polynomial,
// since exp() is not the same everywhere.
AlphaPlane blurred_across(const AlphaPlane &plane, int32_t radius) {
    std::vector<float> weights;
    float total = 0;
    for (int32_t i = -radius; i <= radius; ++i) {
        const float root = 1 - float(i * i) / float((radius + 1) * (radius + 1));
        total += weights.emplace_back(root * root);
    }
    AlphaPlane result({plane.size.h, plane.size.w});
    for (int32_t y = 0; y < plane.size.h; ++y) {
        for (int32_t x = 0; x < plane.size.w; ++x) {
            float sum = 0;
            for (int32_t i = -radius; i <= radius; ++i)
                sum += weights[size_t(i) + size_t(radius)] * plane.get(x + i, y);
            result.at(y, x) = sum / total;
        }
    }
    return result;
}

// Layers of colour, from the back to the front.
class LayerStack {
  public:
    void add(Pixel colour, float share) {
        const float alpha = share * float(colour.a) / 255;
        const std::array<float, 4> own{float(colour.r), float(colour.g), float(colour.b), 1};
        for (size_t c = 0; c < 4; ++c) sums_[c] = sums_[c] * (1 - alpha) + own[c] * alpha;
    }

    Pixel result(Pixel blank) const {
        const auto level = [](float value) { return uint8_t(std::lround(std::min(value, 255.0F))); };
        const uint8_t alpha = level(sums_[3] * 255);
        if (alpha == 0) return blank;
        return {level(sums_[0] / sums_[3]), level(sums_[1] / sums_[3]), level(sums_[2] / sums_[3]), alpha};
    }

  private:
    std::array<float, 4> sums_{}; // premultiplied
};

} // namespace

int32_t Effects::whole_outline() const { return int32_t(std::ceil(outline)); }

Margins Effects::margins() const {
    const auto towards = [&](int32_t offset) { return whole_outline() + std::max(0, shadow_blur + offset); };
    return {towards(-shadow[0]), towards(-shadow[1]), towards(shadow[0]), towards(shadow[1])};
}

Pixel Effects::blank() const {
    const Pixel colour = outline > 0    ? outline_colour
                         : has_shadow() ? shadow_colour
                                        : Pixel{255, 255, 255, 0};
    return {colour.r, colour.g, colour.b, 0};
}

PlacedMask with_effects(const PlacedMask &glyph, const Effects &effects, bool is_mono) {
    const auto [left, top, right, bottom] = effects.margins();
    const Size size{glyph.mask.size.w + left + right, glyph.mask.size.h + top + bottom};
    AlphaPlane ink(size);
    for (int32_t y = 0; y < size.h; ++y)
        for (int32_t x = 0; x < size.w; ++x)
            ink.at(x, y) = float(pixel_in(glyph.mask, x - left, y - top).a) / 255;
    const AlphaPlane outlined = with_outline(ink, effects, is_mono);
    AlphaPlane shadow(size);
    if (effects.has_shadow()) {
        for (int32_t y = 0; y < size.h; ++y)
            for (int32_t x = 0; x < size.w; ++x)
                shadow.at(x, y) = outlined.get(x - effects.shadow[0], y - effects.shadow[1]);
        shadow = blurred_across(blurred_across(shadow, effects.shadow_blur), effects.shadow_blur);
    }

    PlacedMask result{{size, {}, 4}, glyph.left - left, glyph.top + top};
    result.mask.levels.reserve(4 * ink.values.size());
    for (int32_t y = 0; y < size.h; ++y) {
        for (int32_t x = 0; x < size.w; ++x) {
            LayerStack layers;
            layers.add(effects.shadow_colour, shadow.get(x, y) * float(effects.shadow_opacity) / 100);
            if (effects.outline > 0) layers.add(effects.outline_colour, outlined.get(x, y));
            layers.add(pixel_in(glyph.mask, x - left, y - top), 1);
            const Pixel pixel = layers.result(effects.blank());
            result.mask.levels.insert(result.mask.levels.end(), {pixel.r, pixel.g, pixel.b, pixel.a});
        }
    }
    return result;
}

} // namespace snug::tool::font
