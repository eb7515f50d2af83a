// A format turns a finished atlas into the one data file that describes it. None can rotate a glyph.
#pragma once

#include "pipelines/font/font_atlas.h"
#include "pipelines/pages/seal.h"
#include "support/notice.h"

#include <array>

namespace snug::tool::font {

enum class Family {
    kBmFont, // whole pixels; white glyphs with the levels in alpha; pages of one size
    kMsdf    // ems; grey glyphs, whose quads end at the centres of their outermost pixels; one page
};

struct FontFormat {
    std::string_view name; // for --format
    std::string_view extension;
    SealPlace seal;
    Family family;
    // `notices` gets what the format's consumers will make of this atlas, if that is a surprise.
    std::string (*write)(const FontAtlas &atlas, Notices &notices);
};

std::string write_bmfont_text(const FontAtlas &atlas, Notices &notices);
std::string write_bmfont_xml(const FontAtlas &atlas, Notices &notices);
std::string write_msdf_json(const FontAtlas &atlas, Notices &notices);

// The default comes first.
inline constexpr std::array kFontFormats{
    FontFormat{"bmfont", ".fnt", {" seal=\"", "\"", true}, Family::kBmFont, write_bmfont_text},
    FontFormat{"bmfont-xml", ".xml", kSealInXmlComment, Family::kBmFont, write_bmfont_xml},
    FontFormat{
        "msdf-json", ".json", {",\n\"seal\": \"", "\"", false, "}\n"}, Family::kMsdf, write_msdf_json}};

} // namespace snug::tool::font
