#pragma once

#include "pipelines/sheet/animation_groups.h"
#include "support/context.h"

namespace snug::tool {

struct Arrangement {
    Slots slots;
    std::vector<Placement> places; // of each slot's cell, in the units of Cells
    std::vector<Size> pages;       // in pixels
    bool is_optimal;
    std::optional<TileGrid> tiles{};
    std::vector<size_t> tile_numbers{}; // of each sprite, if there are tiles
};

struct ArrangeInput {
    const Sprites &sprites;
    const std::vector<SpriteGroup> &groups; // to keep on one page each, where they fit
    const Cells &cells;
    const Exporter &format;
    const Context &context;
};

// Keeps the places of `before`, but for those of a group that must move to stay on one page. Throws if a
// sprite is left out, since a partial atlas would fail only in the game.
Arrangement arrange(const ArrangeInput &input, const StoredLayout &before, Notices &notices);

// For an engine that loads the pages as layers of one texture.
void make_pages_equal(Arrangement &arrangement);

// For the state file.
std::map<std::string, StoredSprite> places_to_store(const Sprites &sprites, const Arrangement &arrangement,
                                                    const Cells &cells);

} // namespace snug::tool
