#include "pipelines/font/glyphs.h"

#include "pipelines/font/distance_field.h"
#include "pipelines/font/msdf/msdf.h"
#include "pipelines/font/union_coverage.h"
#include "support/error.h"

#include FT_OUTLINE_H

#include <atomic>
#include <unordered_map>

namespace snug::tool::font {
namespace {

constexpr int64_t kMaxGlyphPixels = int64_t{1} << 31; // of all glyphs together
constexpr int64_t kLongestGlyphSide = 16384;

struct Rendered {
    PlacedMask placed;
    double advance = 0;
};

// FreeType rounds a scaled outline to 64ths of a pixel, which shows once a sharp field is enlarged.
bool is_in_font_units(const GlyphStyle &style) {
    return style.is_multi_channel() && style.hinting == Hinting::kNone;
}

FT_Int32 load_flags(const GlyphStyle &style) {
    if (is_in_font_units(style)) return FT_LOAD_NO_SCALE;
    if (style.hinting == Hinting::kNone) return FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING;
    if (style.hinting == Hinting::kLight) return FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT;
    return FT_LOAD_NO_BITMAP | (style.rendering == Rendering::kMono ? FT_LOAD_TARGET_MONO : 0);
}

uint8_t level_at(const FT_Bitmap &bitmap, int32_t x, int32_t y) {
    const uint8_t *row = bitmap.buffer + ptrdiff_t{y} * bitmap.pitch;
    if (bitmap.pixel_mode != FT_PIXEL_MODE_MONO) return row[x];
    return (row[x / 8] & (0x80 >> (x % 8))) != 0 ? 255 : 0;
}

// FreeType's bitmap often has blank rows and columns at its sides.
PlacedMask inked_part(const FT_GlyphSlotRec &slot, int32_t rim) {
    int32_t left = INT32_MAX, top = INT32_MAX, right = 0, bottom = 0;
    for (int32_t y = 0; y < int32_t(slot.bitmap.rows); ++y) {
        for (int32_t x = 0; x < int32_t(slot.bitmap.width); ++x) {
            if (level_at(slot.bitmap, x, y) == 0) continue;
            left = std::min(left, x);
            right = std::max(right, x + 1);
            top = std::min(top, y);
            bottom = y + 1;
        }
    }
    if (bottom == 0) return {};
    const Size size{right - left + 2 * rim, bottom - top + 2 * rim};
    Mask mask{size, std::vector<uint8_t>(size_t(size.w) * size_t(size.h))};
    for (int32_t y = top; y < bottom; ++y) {
        uint8_t *row = &mask.levels[size_t(y - top + rim) * size_t(size.w) + size_t(rim)];
        for (int32_t x = left; x < right; ++x) row[x - left] = level_at(slot.bitmap, x, y);
    }
    return {std::move(mask), slot.bitmap_left + left - rim, slot.bitmap_top - top + rim};
}

class GlyphRenderer {
  public:
    GlyphRenderer(const Typeface &typeface, const GlyphStyle &style) : typeface_(typeface), style_(style) {}

    // So that a hopeless job ends before it has begun.
    void refuse_vast_set(size_t glyph_count) const {
        if (int64_t(glyph_count) * style_.px * style_.px > kMaxGlyphPixels) refuse_total();
    }

    // Any thread may call this with a face of its own.
    Rendered render(FT_Face face, Character character) {
        if (FT_Load_Glyph(face, character.glyph, load_flags(style_)) != 0 ||
            face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
            refuse(character, "is damaged");
        FT_GlyphSlotRec &slot = *face->glyph;
        const double pixels_per_unit =
            is_in_font_units(style_) ? double(style_.px) / face->units_per_EM : 1.0 / 64;
        claim_pixels(slot.outline, pixels_per_unit, character);
        const double advance = style_.hinting == Hinting::kNone ? typeface_.advance_of(character.glyph)
                                                                : double(slot.advance.x) / (64 * style_.px);
        if (style_.is_field()) {
            std::optional<PlacedMask> field =
                style_.is_multi_channel()
                    ? multi_channel_field(slot.outline, pixels_per_unit, style_.distance_range,
                                          style_.rendering == Rendering::kMtsdf)
                    : distance_field(slot.outline, style_.distance_range);
            if (!field) refuse(character, "is too tangled for a distance field");
            return {std::move(*field), advance};
        }
        const bool is_mono = style_.rendering == Rendering::kMono;
        std::vector<Edge> edges = is_mono ? std::vector<Edge>() : flatten(slot.outline);
        if (FT_Render_Glyph(&slot, is_mono ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL) != 0)
            refuse(character, "cannot be drawn at this size");
        redraw_if_contours_overlap(std::move(edges), slot);
        return {inked_part(slot, style_.rim), advance};
    }

  private:
    void claim_pixels(const FT_Outline &outline, double pixels_per_unit, Character character) {
        FT_BBox box{};
        FT_Outline_Get_CBox(&outline, &box);
        const int64_t margins = style_.is_field() ? style_.distance_range : 0;
        const auto in_pixels = [&](FT_Pos length) { return int64_t(double(length) * pixels_per_unit); };
        if (in_pixels(std::max({-box.xMin, box.xMax, -box.yMin, box.yMax})) > kLongestGlyphSide)
            refuse(character, fmt::format("reaches over {} pixels from the pen", kLongestGlyphSide));
        pixels_ += (in_pixels(box.xMax - box.xMin) + margins) * (in_pixels(box.yMax - box.yMin) + margins);
        if (pixels_ > kMaxGlyphPixels) refuse_total();
    }

    [[noreturn]] void refuse(Character character, std::string_view cause) const {
        throw Error("{}: the glyph for {} {}", typeface_.name(), list_characters({&character.code, 1}),
                    cause);
    }

    [[noreturn]] void refuse_total() const {
        throw Error(
            "{}: the glyphs are over the limit of {} pixels in all; lower --px or take fewer characters",
            typeface_.name(), kMaxGlyphPixels);
    }

    const Typeface &typeface_;
    const GlyphStyle &style_;
    std::atomic<int64_t> pixels_ = 0;
};

// Different glyphs often look alike too, such as the Latin, Greek and Cyrillic A.
class DistinctMasks {
  public:
    std::optional<size_t> add(Mask mask) {
        if (mask.levels.empty()) return std::nullopt;
        // The key stays valid, since moving a vector leaves its bytes in place.
        const std::string_view bytes(reinterpret_cast<const char *>(mask.levels.data()), mask.levels.size());
        const auto [entry, is_new] = index_by_width_[mask.size.w].emplace(bytes, masks_.size());
        if (is_new) masks_.push_back(std::move(mask));
        return entry->second;
    }

    std::vector<Mask> take() { return std::move(masks_); }

  private:
    std::vector<Mask> masks_;
    std::unordered_map<int32_t, std::unordered_map<std::string_view, size_t>> index_by_width_;
};

} // namespace

Glyphs render_glyphs(const Typeface &typeface, std::span<const Character> characters, const GlyphStyle &style,
                     const Context &context) {
    std::vector<Character> firsts; // to use each glyph
    std::unordered_map<uint32_t, size_t> first_of_glyph;
    for (const Character character : characters)
        if (first_of_glyph.emplace(character.glyph, firsts.size()).second) firsts.push_back(character);

    GlyphRenderer renderer(typeface, style);
    renderer.refuse_vast_set(firsts.size());
    // Hinting programs can leave state in a face. A fresh one per batch keeps the threads out of the result.
    constexpr size_t kBatch = 256;
    std::vector<Rendered> rendered(firsts.size());
    context.run("drawing", (firsts.size() + kBatch - 1) / kBatch, [&](size_t batch) {
        const Rasteriser rasteriser = typeface.new_rasteriser(style.px);
        for (size_t i = batch * kBatch; i < std::min((batch + 1) * kBatch, firsts.size()); ++i)
            rendered[i] = renderer.render(rasteriser.face.get(), firsts[i]);
    });

    DistinctMasks masks;
    std::vector<std::optional<size_t>> mask_of;
    mask_of.reserve(rendered.size());
    for (Rendered &glyph : rendered) mask_of.push_back(masks.add(std::move(glyph.placed.mask)));
    Glyphs result{{}, masks.take()};
    for (const Character character : characters) {
        const size_t i = first_of_glyph[character.glyph];
        result.glyphs.push_back({character.code, rendered[i].advance, rendered[i].placed.left,
                                 rendered[i].placed.top, mask_of[i]});
    }
    return result;
}

} // namespace snug::tool::font
