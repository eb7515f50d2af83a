#pragma once

#include "pipelines/font/effects.h"

namespace snug::tool::font {

enum class Rendering { kCoverage, kMono, kDistance, kMsdf, kMtsdf };
enum class Hinting { kNone, kLight, kFull };

struct GlyphStyle {
    int32_t px; // per em
    Rendering rendering;
    Hinting hinting;
    int32_t distance_range; // its full width, in pixels
    int32_t rim;            // blank pixels around coverage; a distance field has its own
    bool colour;            // also of fonts that have plain outlines too
    Effects effects;

    bool is_multi_channel() const { return rendering == Rendering::kMsdf || rendering == Rendering::kMtsdf; }
    bool is_field() const { return rendering == Rendering::kDistance || is_multi_channel(); }
    // As both BMFont and msdf-atlas-gen call it.
    const char *field_type() const {
        if (!is_multi_channel()) return "sdf";
        return rendering == Rendering::kMsdf ? "msdf" : "mtsdf";
    }
};

} // namespace snug::tool::font
