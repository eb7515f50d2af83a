#include "pipelines/font/glyphs.h"

#include "pipelines/font/glyph_renderer.h"

#include <unordered_map>

namespace snug::tool::font {
namespace {

// Different glyphs often look alike too, such as the Latin, Greek and Cyrillic A.
class DistinctMasks {
  public:
    std::optional<size_t> add(Mask mask) {
        if (mask.levels.empty()) return std::nullopt;
        // The key stays valid, since moving a vector leaves its bytes in place.
        const std::string_view bytes(reinterpret_cast<const char *>(mask.levels.data()), mask.levels.size());
        const auto [entry, is_new] =
            index_by_width_[mask.channels == 1 ? mask.size.w : -mask.size.w].emplace(bytes, masks_.size());
        if (is_new) masks_.push_back(std::move(mask));
        return entry->second;
    }

    std::vector<Mask> take() { return std::move(masks_); }

  private:
    std::vector<Mask> masks_;
    std::unordered_map<int32_t, std::unordered_map<std::string_view, size_t>>
        index_by_width_; // negative in colour
};

// Adds those of the request's characters that come from the face with this number.
void render_from_face(const GlyphRequest &request, uint32_t font, PixelBudget &budget, const Context &context,
                      DistinctMasks &masks, std::vector<Glyph> &glyphs) {
    const Typeface &typeface = *request.faces[font];
    std::vector<Character> firsts; // to use each glyph
    std::unordered_map<uint32_t, size_t> first_of_glyph;
    for (const Character character : request.characters)
        if (character.font == font && first_of_glyph.emplace(character.glyph, firsts.size()).second)
            firsts.push_back(character);

    budget.refuse_vast_set(firsts.size(), request.style.px, typeface);
    // Hinting programs can leave state in a face. A fresh one per batch keeps the threads out of the result.
    const size_t per_batch = request.style.is_multi_channel() ? 64 : 256;
    std::vector<RenderedGlyph> rendered(firsts.size());
    context.run("drawing", (firsts.size() + per_batch - 1) / per_batch, [&](size_t batch) {
        GlyphRenderer renderer(typeface, request.style, budget);
        for (size_t i = batch * per_batch; i < std::min((batch + 1) * per_batch, firsts.size()); ++i)
            rendered[i] = renderer.render(firsts[i]);
    });

    std::vector<std::optional<size_t>> mask_of;
    mask_of.reserve(rendered.size());
    for (RenderedGlyph &glyph : rendered) mask_of.push_back(masks.add(std::move(glyph.placed.mask)));
    for (size_t at = 0; at < glyphs.size(); ++at) {
        const Character character = request.characters[at];
        if (character.font != font) continue;
        const size_t i = first_of_glyph[character.glyph];
        glyphs[at] = {character.code,         rendered[i].advance, rendered[i].placed.left,
                      rendered[i].placed.top, mask_of[i],          &typeface};
    }
}

} // namespace

Glyphs render_glyphs(std::span<const GlyphRequest> requests, const Context &context) {
    PixelBudget budget;
    DistinctMasks masks;
    Glyphs result;
    for (const GlyphRequest &request : requests) {
        std::vector<Glyph> &glyphs = result.fonts.emplace_back(request.characters.size());
        for (uint32_t font = 0; font < request.faces.size(); ++font)
            render_from_face(request, font, budget, context, masks, glyphs);
    }
    result.masks = masks.take();
    return result;
}

} // namespace snug::tool::font
