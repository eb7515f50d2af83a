// Which artwork, and which images that need a library, a search of folders passes over. A file that is given
// by name is always read.
#pragma once

#include "pipelines/sheet/select.h"
#include "support/reader.h"

namespace snug::tool {

// Drops those that lie beside another form of the same picture, and those that cannot be read here.
// Returns why, for the first of the latter, or nothing.
std::string drop_unwanted_artwork(std::vector<SpriteSource> &sources, const Reader &reader, Notices &notices);

} // namespace snug::tool
