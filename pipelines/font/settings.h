#pragma once

#include "pipelines/font/formats/format.h"
#include "pipelines/settings/packing.h"

namespace snug::tool::font {

struct FontSettings {
    std::string font;
    FaceChoice face;
    Values more_faces, more_fonts; // on the same pages
    Values fallbacks, fallback_faces;
    CharacterRequest characters;
    Values text_files; // more characters

    std::vector<int32_t> sizes; // in pixels per em; all different
    bool coverage = false, mono = false, sdf = false, msdf = false,
         mtsdf = false;             // by default what suits the format
    std::optional<Hinting> hinting; // likewise
    int32_t distance_range = 0;     // 0: the usual one
    bool colour = false;
    Effects effects;
    bool kerning = true;

    const FontFormat *format = kFontFormats.data();
    PackSettings packing = PackSettings::for_textures();

    GlyphStyle style(int32_t px) const;
    // Whether pages have room for more than a level in each pixel.
    bool allows_colour() const;
    // Throws a UsageError for those that cannot go together.
    void check() const;
};

// A value of --also-face. Axes add to those of `first`. Throws a UsageError.
FaceChoice parse_further_face(const std::string &text, const FaceChoice &first);

void add_font_settings(SettingTable &table, FontSettings &settings);

} // namespace snug::tool::font
