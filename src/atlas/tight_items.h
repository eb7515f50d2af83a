// The items of an atlas that is tight, or whose layout came from elsewhere and has no rows to follow.
#pragma once

#include "space/tight_space.h"

namespace snug::detail {

struct TightItem {
    uint32_t pool_link;
    uint32_t serial; // 0 if it is unused, or only holds a place for a plan
    uint16_t w, h;   // of its pixels
    bool rotated;
};

struct TightItems {
    explicit TightItems(const snug_allocator &allocator) : items(allocator), space(allocator) {}

    [[nodiscard]] bool reserve(size_t count) {
        return items.reserve(count) && space.reserve(std::max<size_t>(count, items.id_end()) + 1);
    }

    // 0 if memory runs out.
    uint32_t add(const Place &place, const TightItem &item) {
        if (!reserve(items.count() + 1)) return 0;
        const uint32_t id = items.take();
        items[id] = item;
        space.occupy(id, place);
        return id;
    }
    void remove(uint32_t id, bool may_overlap) {
        space.vacate(id, may_overlap);
        items[id].serial = 0;
        items.give_back(id);
    }

    IdPool<TightItem> items;
    TightSpace space;
};

} // namespace snug::detail
