// The font pipeline. A font in, the files of an atlas of its glyphs out: select, render, arrange, kern,
// export.
#pragma once

#include "pipelines/font/settings.h"
#include "pipelines/pages/atlas_name.h"
#include "pipelines/pages/built_atlas.h"

namespace snug::tool::font {

struct FontFile {
    std::string name; // of the data file
    int32_t px;
};

struct Font : BuiltAtlas {
    std::string family;
    std::vector<FontFile> fonts; // each face at each size
};

// `name` is DIR/NAME. Throws a UsageError for settings that no font could meet.
AtlasName atlas_name_for(const std::string &name, const FontSettings &settings);

Font make_font(const std::string &name, const FontSettings &settings, const Reader &reader,
               const Context &context);

} // namespace snug::tool::font
