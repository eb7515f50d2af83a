// A slot is one place on a page. A region has one, unless it must appear on several pages.
#pragma once

#include "pipelines/sheet/cells.h"
#include "pipelines/sheet/state.h"

namespace snug::tool {

struct Slot {
    size_t region;
    std::optional<Placement> pin{};
    uint32_t group = 0; // slots with the same number, other than 0, share a page
};

struct Slots {
    std::vector<Slot> slots;
    std::vector<size_t> of_sprite;
    std::vector<bool> is_settled; // per sprite: it keeps its place, whatever becomes of its animation
};

// Sprites that `before` holds are pinned there: unchanged ones always, and changed ones if they still fit.
Slots assign_slots(const Sprites &sprites, const Cells &cells, const StoredLayout &before);

} // namespace snug::tool
