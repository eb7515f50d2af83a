#include "pipelines/font/glyph_renderer.h"

#include "pipelines/font/bitmaps.h"
#include "pipelines/font/distance_field.h"
#include "pipelines/font/msdf/msdf.h"
#include "pipelines/font/union_coverage.h"
#include "support/error.h"

#include FT_COLOR_H
#include FT_OUTLINE_H

namespace snug::tool::font {
namespace {

constexpr int64_t kMaxGlyphPixels = int64_t{1} << 31; // one in colour counts four times
constexpr int64_t kLongestGlyphSide = 16384;
// A multi-channel field takes about 200 bytes a pixel while it is made.
constexpr int64_t kMaxFieldPixels = int64_t{2048} * 2048;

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

[[noreturn]] void refuse_total(const Typeface &typeface) {
    throw Error("{}: the glyphs are over the limit of {} pixels in all; lower --px or take fewer characters",
                typeface.name(), kMaxGlyphPixels);
}

} // namespace

void PixelBudget::refuse_vast_set(size_t glyph_count, int32_t px, const Typeface &typeface) const {
    if (spent_ + int64_t(glyph_count) * px * px > kMaxGlyphPixels) refuse_total(typeface);
}

void PixelBudget::spend(int64_t pixels, const Typeface &typeface) {
    if ((spent_ += pixels) > kMaxGlyphPixels) refuse_total(typeface);
}

GlyphRenderer::GlyphRenderer(const Typeface &typeface, const GlyphStyle &style, PixelBudget &budget)
    : typeface_(typeface), style_(style), budget_(budget) {
    if (typeface.has_outlines()) outlines_ = typeface.new_rasteriser(style.px);
    if (!typeface.has_outlines() || (style.colour && typeface.has_colour_bitmaps()))
        bitmaps_ = typeface.new_rasteriser(style.px, /*takes_bitmaps=*/true);
    // A layer in "the text's colour" is white, as plain glyphs are.
    if (outlines_.face && style.colour)
        FT_Palette_Set_Foreground_Color(outlines_.face.get(), {255, 255, 255, 255});
}

RenderedGlyph GlyphRenderer::render(Character character) {
    if (character.glyph == kNoGlyph) return {};
    character_ = character;
    std::optional<RenderedGlyph> bitmap = bitmaps_.face ? render_bitmap() : std::nullopt;
    RenderedGlyph glyph = bitmap ? std::move(*bitmap) : render_outline();
    if (style_.effects.has_any()) add_effects(glyph);
    return glyph;
}

// Nothing if the glyph has no bitmap, but has an outline.
std::optional<RenderedGlyph> GlyphRenderer::render_bitmap() {
    FT_Face face = bitmaps_.face.get();
    const FT_Error error = FT_Load_Glyph(face, character_.glyph, FT_LOAD_COLOR | FT_LOAD_SBITS_ONLY);
    const FT_GlyphSlotRec &slot = *face->glyph;
    RenderedGlyph glyph{{}, typeface_.advance_of(character_.glyph)};
    if (error != 0 || slot.bitmap.pixel_mode != FT_PIXEL_MODE_BGRA) {
        if (outlines_.face) return std::nullopt;
        // A space has no bitmap, and FreeType's versions differ in how they say so.
        if (error != 0 && error != FT_Err_Missing_Bitmap && error != FT_Err_Invalid_Argument)
            refuse("is damaged");
        return glyph;
    }
    const double scale = double(style_.px) / face->size->metrics.y_ppem;
    claim_pixels({slot.bitmap_left, slot.bitmap_top - FT_Pos(slot.bitmap.rows),
                  slot.bitmap_left + FT_Pos(slot.bitmap.width), slot.bitmap_top},
                 scale, 4);
    glyph.placed = coloured_part(slot, scale);
    return glyph;
}

RenderedGlyph GlyphRenderer::render_outline() {
    // Loading a layer counts its pixels, before FreeType takes the memory for them.
    FT_LayerIterator layers{};
    FT_UInt layer = 0, colour = 0;
    while (style_.colour &&
           FT_Get_Color_Glyph_Layer(outlines_.face.get(), character_.glyph, &layer, &colour, &layers) != 0)
        load_outline(layer, 0);
    FT_GlyphSlotRec &slot = load_outline(character_.glyph, layers.num_layers > 0 ? FT_LOAD_COLOR : 0);
    const double advance = style_.hinting == Hinting::kNone ? typeface_.advance_of(character_.glyph)
                                                            : double(slot.advance.x) / (64 * style_.px);
    return {style_.is_field() ? draw_field(slot.outline) : draw_coverage(slot), advance};
}

PlacedMask GlyphRenderer::draw_field(FT_Outline &outline) const {
    std::optional<PlacedMask> field =
        style_.is_multi_channel() ? multi_channel_field(outline, pixels_per_unit(), style_.distance_range,
                                                        style_.rendering == Rendering::kMtsdf)
                                  : distance_field(outline, style_.distance_range);
    if (!field) refuse("is too tangled for a distance field");
    return std::move(*field);
}

PlacedMask GlyphRenderer::draw_coverage(FT_GlyphSlotRec &slot) const {
    const bool is_mono = style_.rendering == Rendering::kMono;
    std::vector<Edge> edges = is_mono ? std::vector<Edge>() : flatten(slot.outline);
    if (FT_Render_Glyph(&slot, is_mono ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL) != 0)
        refuse("cannot be drawn at this size");
    if (slot.bitmap.pixel_mode == FT_PIXEL_MODE_BGRA) return coloured_part(slot, 1);
    redraw_if_contours_overlap(std::move(edges), slot);
    return inked_part(slot, style_.rim);
}

// Engines draw from left to right. What reaches to the left would cover the glyph before, and so takes room.
// A shadow to the right takes none, since the next glyph covers it. An accent without an advance stays over
// its letter.
void GlyphRenderer::add_effects(RenderedGlyph &glyph) const {
    const Effects &effects = style_.effects;
    if (!glyph.placed.mask.levels.empty())
        glyph.placed = with_effects(glyph.placed, effects, style_.rendering == Rendering::kMono);
    const int32_t before = effects.margins().left, after = effects.whole_outline();
    glyph.placed.left += glyph.advance == 0 ? -after : before;
    if (glyph.advance != 0) glyph.advance += double(before + after) / style_.px;
}

FT_GlyphSlotRec &GlyphRenderer::load_outline(uint32_t glyph, FT_Int32 more_flags) {
    FT_Face face = outlines_.face.get();
    if (FT_Load_Glyph(face, glyph, load_flags(style_) | more_flags) != 0 ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        refuse("is damaged");
    FT_BBox box{};
    FT_Outline_Get_CBox(&face->glyph->outline, &box);
    claim_pixels(box, pixels_per_unit(),
                 style_.is_multi_channel() || style_.colour || style_.effects.has_any() ? 4 : 1);
    return *face->glyph;
}

double GlyphRenderer::pixels_per_unit() const {
    return is_in_font_units(style_) ? double(style_.px) / outlines_.face->units_per_EM : 1.0 / 64;
}

void GlyphRenderer::claim_pixels(FT_BBox box, double scale, int64_t channels) {
    const auto in_pixels = [scale](FT_Pos length) { return int64_t(double(length) * scale); };
    if (in_pixels(std::max({-box.xMin, box.xMax, -box.yMin, box.yMax})) > kLongestGlyphSide)
        refuse(fmt::format("reaches over {} pixels from the pen", kLongestGlyphSide));
    const Margins margins = style_.effects.margins();
    const int64_t range = style_.is_field() ? style_.distance_range : 0;
    const int64_t pixels = (in_pixels(box.xMax - box.xMin) + range + margins.left + margins.right) *
                           (in_pixels(box.yMax - box.yMin) + range + margins.top + margins.bottom);
    if (style_.is_multi_channel() && pixels > kMaxFieldPixels)
        refuse(fmt::format("is over the limit of {} pixels for a multi-channel field; lower --px",
                           kMaxFieldPixels));
    budget_.spend(pixels * channels, typeface_);
}

void GlyphRenderer::refuse(std::string_view cause) const {
    throw Error("{}: the glyph for {} {}", typeface_.name(), list_characters({&character_.code, 1}), cause);
}

} // namespace snug::tool::font
