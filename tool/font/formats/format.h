// A format turns a finished atlas into the one data file that describes it. None can rotate a glyph.
#pragma once

#include "font/font_atlas.h"

#include <array>

namespace snug::tool::font {

enum class Family {
    kBmFont, // whole pixels; white glyphs with the levels in alpha; pages of one size
    kMsdf    // ems; grey glyphs, whose quads end at the centres of their outermost pixels; one page
};

struct FontFormat {
    std::string_view name; // for --format
    std::string_view ending;
    Family family;
    // `notices` gets what the format's consumers will make of this atlas, if that is a surprise.
    std::string (*write)(const FontAtlas &atlas, std::vector<std::string> &notices);
};

std::string write_bmfont_text(const FontAtlas &atlas, std::vector<std::string> &notices);
std::string write_bmfont_xml(const FontAtlas &atlas, std::vector<std::string> &notices);
std::string write_msdf_json(const FontAtlas &atlas, std::vector<std::string> &notices);

// The default comes first.
inline constexpr std::array kFontFormats{FontFormat{"bmfont", ".fnt", Family::kBmFont, write_bmfont_text},
                                         FontFormat{"bmfont-xml", ".xml", Family::kBmFont, write_bmfont_xml},
                                         FontFormat{"msdf-json", ".json", Family::kMsdf, write_msdf_json}};

} // namespace snug::tool::font
