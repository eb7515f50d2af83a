// A finished font atlas, as the formats see it.
#pragma once

#include "pipelines/font/glyphs.h"
#include "pipelines/font/kerning.h"

namespace snug::tool::font {

struct PlacedGlyph {
    Glyph glyph;
    Rect region{}; // all 0 for a blank
    int32_t page = 0;
};

struct FontAtlas {
    FaceInfo face;
    GlyphStyle style;
    int32_t gap;
    Size page_size; // of all pages
    std::vector<std::string> page_files;
    std::vector<PlacedGlyph> glyphs;
    std::span<const KerningPair> kerning;
};

} // namespace snug::tool::font
