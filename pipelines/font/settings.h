#pragma once

#include "pipelines/font/formats/format.h"
#include "pipelines/settings/packing.h"

namespace snug::tool::font {

struct FontSettings {
    std::string font;
    FaceChoice face;
    CharacterRequest characters;
    Values text_files; // more characters

    int32_t px = 0;
    bool coverage = false, mono = false, sdf = false, msdf = false,
         mtsdf = false;             // by default what suits the format
    std::optional<Hinting> hinting; // likewise
    int32_t distance_range = 0;     // 0: the usual one
    bool kerning = true;

    const FontFormat *format = kFontFormats.data();
    PackSettings packing = PackSettings::for_textures();

    GlyphStyle style() const;
};

void add_font_settings(SettingTable &table, FontSettings &settings);

} // namespace snug::tool::font
