#pragma once

#include "sheet/animations.h"
#include "sheet/slots.h"

namespace snug::tool {

struct Arrangement {
    Slots slots;
    std::vector<Placement> places; // of each slot's cell, in the units of Cells
    std::vector<Size> pages;       // in pixels
    bool is_optimal;
    bool keeps_places; // of an earlier build
};

struct ArrangeInput {
    const Sprites &sprites;
    const std::vector<Animation> &together; // to keep on one page each, where they fit
    const Cells &cells;
    const Format &format;
};

// Keeps what it can of `before`. Throws if a sprite is left out, since a partial atlas would fail only in the
// game.
Arrangement arrange(const ArrangeInput &input, const StoredLayout &before, Notices &notices,
                    ProgressBar &progress);

} // namespace snug::tool
