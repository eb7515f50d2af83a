// From masks to the pages' image files.
#pragma once

#include "pipelines/font/formats/format.h"
#include "pipelines/pages/compose.h"

namespace snug::tool::font {

// One placement per mask. Throws if any has no room.
Layout arrange_masks(const Glyphs &glyphs, const std::string &font, PackOptions packing,
                     const FontFormat &format, const Context &context);

// What holds each of the pages, since BMFont gives one size for all.
Size common_page_size(const Layout &layout);

PageImage encode_page(const std::vector<Mask> &masks, const Layout &layout, size_t page, Family family,
                      const GlyphStyle &style, const std::string &mark, const Context &context);

} // namespace snug::tool::font
