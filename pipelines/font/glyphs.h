#pragma once

#include "pipelines/font/characters.h"
#include "pipelines/font/mask.h"
#include "pipelines/font/typeface.h"
#include "support/context.h"

namespace snug::tool::font {

enum class Rendering { kCoverage, kMono, kDistance, kMsdf, kMtsdf };
enum class Hinting { kNone, kLight, kFull };

struct GlyphStyle {
    int32_t px; // per em
    Rendering rendering;
    Hinting hinting;
    int32_t distance_range; // its full width, in pixels
    int32_t rim;            // blank pixels around coverage; a distance field has its own

    bool is_multi_channel() const { return rendering == Rendering::kMsdf || rendering == Rendering::kMtsdf; }
    bool is_field() const { return rendering == Rendering::kDistance || is_multi_channel(); }
    // As both BMFont and msdf-atlas-gen call it.
    const char *field_type() const {
        return !is_multi_channel() ? "sdf" : rendering == Rendering::kMsdf ? "msdf" : "mtsdf";
    }
};

struct Glyph {
    char32_t code;
    double advance;             // in ems
    int32_t left, top;          // of its mask from the pen, in pixels with y up
    std::optional<size_t> mask; // nothing for a blank
};

struct Glyphs {
    std::vector<Glyph> glyphs; // one per character, in their order
    std::vector<Mask> masks;   // all different
};

Glyphs render_glyphs(const Typeface &typeface, std::span<const Character> characters, const GlyphStyle &style,
                     const Context &context);

} // namespace snug::tool::font
