#include "pipelines/sheet/kept_places.h"

#include <algorithm>

namespace snug::tool {
namespace {

using StoredEntry = std::map<std::string, StoredSprite>::iterator;

// A sweep from the left of each page. The cells that the line passes through lie apart, so a map orders them.
void drop_overlaps(StoredLayout &layout, int64_t gap) {
    std::vector<StoredEntry> entries;
    for (auto entry = layout.sprites.begin(); entry != layout.sprites.end(); ++entry)
        entries.push_back(entry);
    std::ranges::stable_sort(entries, {}, [](StoredEntry entry) {
        return std::tuple(entry->second.at.page, entry->second.at.x, entry->second.at.y);
    });
    struct Open {
        int64_t right, bottom;
        const StoredSprite *sprite;
    };
    std::map<int64_t, Open> open; // by top
    for (const StoredEntry entry : entries) {
        const auto &[at, cell, hash] = entry->second;
        const Open own{gap + at.x + (at.rotated ? cell.h : cell.w),
                       gap + at.y + (at.rotated ? cell.w : cell.h), &entry->second};
        const StoredSprite *met = nullptr;
        for (auto below = open.lower_bound(own.bottom); !met && below != open.begin();) {
            const Open &other = std::prev(below)->second;
            if (other.bottom <= at.y) break;
            if (other.sprite->at.page == at.page && other.right > at.x)
                met = other.sprite;
            else
                open.erase(std::prev(below));
        }
        if (!met) open[at.y] = own;
        // Duplicates share a place.
        if (met && (met->at.x != at.x || met->at.y != at.y || met->hash != hash)) layout.sprites.erase(entry);
    }
}

} // namespace

StoredLayout kept_places(std::span<const StoredLayout *const> sides, const Sprites &sprites, int32_t gap) {
    StoredLayout kept;
    const auto area = [](const StoredPage &page) { return int64_t{page.size.w} * page.size.h; };
    for (const StoredLayout *side : sides) {
        kept.pages.resize(std::max(kept.pages.size(), side->pages.size()));
        for (size_t i = 0; i < side->pages.size(); ++i)
            if (area(side->pages[i]) > area(kept.pages[i])) kept.pages[i] = side->pages[i];
    }
    for (const Sprite &sprite : sprites.sprites) {
        const StoredSprite *best = nullptr;
        const uint64_t hash = sprites.regions[sprite.region].hash;
        for (const StoredLayout *side : sides)
            if (const auto found = side->sprites.find(sprite.name);
                found != side->sprites.end() && (!best || (best->hash != hash && found->second.hash == hash)))
                best = &found->second;
        if (best) kept.sprites.emplace(sprite.name, *best);
    }
    drop_overlaps(kept, gap);
    return kept;
}

} // namespace snug::tool
