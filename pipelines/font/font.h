// The font pipeline. A font in, the files of an atlas of its glyphs out: select, render, arrange, kern,
// export.
#pragma once

#include "pipelines/font/settings.h"
#include "pipelines/pages/atlas_name.h"
#include "pipelines/pages/built_atlas.h"

namespace snug::tool::font {

struct Font : BuiltAtlas {
    std::string family;
};

// `name` is DIR/NAME. Throws a UsageError for settings that no font could meet.
AtlasName atlas_name_for(const std::string &name, const FontSettings &settings);

Font make_font(const std::string &name, const FontSettings &settings, const Reader &reader,
               const Context &context);

} // namespace snug::tool::font
