#pragma once

#include "sheet/together.h"
#include "support/deadline.h"

namespace snug::tool {

struct Arrangement {
    Slots slots;
    std::vector<Placement> places; // of each slot's cell, in the units of Cells
    std::vector<Size> pages;       // in pixels
    bool is_optimal;
};

struct ArrangeInput {
    const Sprites &sprites;
    const std::vector<SpriteGroup> &together; // to keep on one page each, where they fit
    const Cells &cells;
    const Format &format;
    Deadline deadline{};
};

// Keeps the places of `before`, but for those of a group that must move to stay on one page. Throws if a
// sprite is left out, since a partial atlas would fail only in the game.
Arrangement arrange(const ArrangeInput &input, const StoredLayout &before, Notices &notices,
                    ProgressBar &progress);

} // namespace snug::tool
