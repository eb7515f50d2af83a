// The JSON of msdf-atlas-gen, with its default of y running up from the page's bottom.
#include "pipelines/font/formats/format.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace snug::tool::font {
namespace {

using Json = nlohmann::ordered_json;

Json atlas_entry(const FontAtlas &atlas) {
    const Rendering rendering = atlas.style.rendering;
    Json entry{{"type", rendering == Rendering::kMono ? "hardmask" : "softmask"}};
    if (atlas.style.is_field())
        entry = {{"type", atlas.style.field_type()},
                 {"distanceRange", atlas.style.distance_range},
                 {"distanceRangeMiddle", 0}};
    entry["size"] = atlas.style.px;
    entry["width"] = atlas.page_size.w;
    entry["height"] = atlas.page_size.h;
    entry["yOrigin"] = "bottom";
    return entry;
}

Json metrics_entry(const FaceInfo &face) {
    return {{"emSize", 1},
            {"lineHeight", face.line_height},
            {"ascender", face.ascender},
            {"descender", face.descender},
            {"underlineY", face.underline_y},
            {"underlineThickness", face.underline_thickness}};
}

// Between the centres of the outermost pixels.
Json bounds_entry(int32_t left, int32_t top, const Rect &region, double pixels_per_unit) {
    return {{"left", (left + 0.5) / pixels_per_unit},
            {"bottom", (top - region.h + 0.5) / pixels_per_unit},
            {"right", (left + region.w - 0.5) / pixels_per_unit},
            {"top", (top - 0.5) / pixels_per_unit}};
}

Json glyph_entry(const PlacedGlyph &placed, const FontAtlas &atlas) {
    const Glyph &glyph = placed.glyph;
    // msdf-atlas-gen gives a glyph's number where it has no code point.
    const bool has_code = glyph.code != kMissingGlyphCode;
    Json entry{{has_code ? "unicode" : "index", has_code ? uint32_t(glyph.code) : 0},
               {"advance", glyph.advance}};
    if (!glyph.mask) return entry;
    entry["planeBounds"] = bounds_entry(glyph.left, glyph.top, placed.region, atlas.style.px);
    entry["atlasBounds"] =
        bounds_entry(placed.region.x, atlas.page_size.h - placed.region.y, placed.region, 1);
    return entry;
}

} // namespace

// One glyph or pair to a line, so that version control shows which changed.
std::string write_msdf_json(const FontAtlas &atlas, Notices & /*notices*/) {
    std::string text = fmt::format("{{\"atlas\": {},\n\"metrics\": {},\n\"glyphs\": [",
                                   atlas_entry(atlas).dump(), metrics_entry(atlas.face).dump());
    for (const PlacedGlyph &glyph : atlas.glyphs)
        text += (&glyph == &atlas.glyphs.front() ? "\n" : ",\n") + glyph_entry(glyph, atlas).dump();
    text += "\n],\n\"kerning\": [";
    for (const KerningPair &pair : atlas.kerning)
        text += fmt::format("{}\n{{\"unicode1\":{},\"unicode2\":{},\"advance\":{}}}",
                            &pair == &atlas.kerning.front() ? "" : ",", uint32_t(pair.left),
                            uint32_t(pair.right), pair.amount);
    text += "\n]}\n";
    return text;
}

} // namespace snug::tool::font
