// A font file in, an atlas of its glyphs out: select, render, kern, arrange, write.
#pragma once

#include "font/formats/format.h"

namespace snug::tool::font {

struct FontJob {
    fs::path font;
    FaceChoice face;
    CharacterRequest characters;
    std::vector<fs::path> text_files; // more characters
    bool strict = false;              // a missing character is an error

    int32_t px = 0;
    std::optional<Rendering> rendering; // by default what suits the format
    std::optional<Hinting> hinting;     // likewise
    int32_t distance_range = 4;
    bool kerning = true;

    fs::path output; // DIR/NAME
    const FontFormat *format = kFontFormats.data();
    PackOptions packing;
    bool force = false;
};

struct FontResult {
    std::vector<fs::path> written;
    Notices notices;
    std::string summary; // such as "95 characters (94 pictures) on 1 page of 200x180"
};

FontResult build_font(const FontJob &job, const Workers &workers);

} // namespace snug::tool::font
