// From masks to the pages' image files.
#pragma once

#include "font/formats/format.h"
#include "pages/compose.h"

namespace snug::tool::font {

// One placement per mask. Throws if any has no room.
Layout arrange_masks(const Glyphs &glyphs, const fs::path &font, PackOptions packing,
                     const FontFormat &format, ProgressBar &progress);

// What holds each of the pages, since BMFont gives one size for all.
Size common_page_size(const Layout &layout);

PageImage encode_page(const std::vector<Mask> &masks, const Layout &layout, size_t page, Family family,
                      const OutputNames &names, const Workers &workers);

} // namespace snug::tool::font
