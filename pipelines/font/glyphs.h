#pragma once

#include "pipelines/font/characters.h"
#include "pipelines/font/glyph_style.h"
#include "pipelines/font/typeface.h"
#include "support/context.h"

namespace snug::tool::font {

// A face, and then its fallbacks in their order.
using FaceChain = std::vector<std::shared_ptr<const Typeface>>;

// One face at one size.
struct GlyphRequest {
    const FaceChain &faces;
    std::span<const Character> characters;
    GlyphStyle style;
};

struct Glyph {
    char32_t code;
    double advance;             // in ems
    int32_t left, top;          // of its mask from the pen, in pixels with y up
    std::optional<size_t> mask; // nothing for a blank
    const Typeface *source;
};

struct Glyphs {
    std::vector<std::vector<Glyph>> fonts; // for each request, one per character
    std::vector<Mask> masks;               // all different
};

Glyphs render_glyphs(std::span<const GlyphRequest> requests, const Context &context);

} // namespace snug::tool::font
