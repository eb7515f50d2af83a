// A companion is a map that belongs to a sprite, such as hero_n.png to hero.png. It is no sprite itself: it
// gets the same place on a page of its own.
#pragma once

#include "pipelines/sheet/select.h"

namespace snug::tool {

bool is_normal_map_suffix(std::string_view suffix);
// What stands in for a companion that is missing: a normal that faces the viewer, or else black.
Pixel neutral_fill(std::string_view suffix);

struct CompanionName {
    std::string sprite; // with the companion's own extension
    size_t suffix;      // its number
};

// Nothing if the name has none of the suffixes before its extension. Letter case does not count.
std::optional<CompanionName> parse_companion_name(const std::string &name, const Values &suffixes);

// The sources that are sprites, with their `companions`. Both lists are by name.
std::vector<SpriteSource> pair_companions(std::span<const SpriteSource> sources, const Values &suffixes,
                                          std::vector<std::string> &faults, Notices &notices);

} // namespace snug::tool
