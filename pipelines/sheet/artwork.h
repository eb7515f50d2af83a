// Which Aseprite and SVG files a search of folders passes over. A file that is given by name is always read.
#pragma once

#include "pipelines/sheet/select.h"
#include "support/reader.h"

namespace snug::tool {

// Drops those that lie beside an image that was exported from them, and those that cannot be read here.
// Returns why, for the first of the latter, or nothing.
std::string drop_unwanted_artwork(std::vector<SpriteSource> &sources, const Reader &reader, Notices &notices);

} // namespace snug::tool
