#include "sheet/together.h"

#include <algorithm>
#include <set>

namespace snug::tool {
namespace {

// Disjoint sets of slots, each bound for one page.
class Clusters {
  public:
    Clusters(Slots &slots, const Sprites &sprites, const Cells &cells)
        : slots_(slots), sprites_(sprites), cells_(cells) {
        int64_t total = 0;
        for (size_t slot = 0; slot < slots.slots.size(); ++slot) total += add_cluster().area;
        may_fit_one_page_ = total <= cells.page_area();
    }

    void gather(const Animation &animation) {
        if (area_of(animation) > cells_.page_area()) return;
        const auto settled =
            std::ranges::find_if(animation.sprites, [&](size_t i) { return bool(slots_.is_settled[i]); });
        const size_t lead = settled != animation.sprites.end() ? *settled : animation.sprites.front();
        std::optional<size_t> home;
        std::map<size_t, size_t> copies; // by region
        const auto bring = [&](size_t sprite) {
            size_t &slot = slots_.of_sprite[sprite];
            if (!can_join(home, slot, slots_.is_settled[sprite])) {
                if (slots_.is_settled[sprite]) return;
                const size_t region = slots_.slots[slot].region;
                const auto [copy, is_new] = copies.try_emplace(region, slots_.slots.size());
                if (is_new) {
                    slots_.slots.push_back({region});
                    add_cluster();
                }
                slot = copy->second;
            }
            home = join(home.value_or(slot), slot);
        };
        bring(lead);
        std::ranges::for_each(animation.sprites, bring);
    }

    void number_groups() {
        for (size_t slot = 0; slot < clusters_.size(); ++slot)
            if (const size_t top = root(slot); clusters_[top].slot_count > 1 && clusters_[top].has_loose_slot)
                slots_.slots[slot].group = uint32_t(top + 1);
    }

  private:
    struct Cluster {
        size_t parent;
        int64_t area;
        int32_t page; // -1: any
        bool has_loose_slot;
        size_t slot_count = 1;
    };

    const Cluster &add_cluster() {
        const Slot &slot = slots_.slots[clusters_.size()];
        clusters_.push_back({clusters_.size(), cells_.area_with_gap(sprites_.regions[slot.region]),
                             slot.pin ? slot.pin->page : -1, !slot.pin});
        return clusters_.back();
    }

    int64_t area_of(const Animation &animation) const {
        std::set<size_t> regions;
        int64_t area = 0;
        for (const size_t sprite : animation.sprites)
            if (const size_t region = sprites_.sprites[sprite].region; regions.insert(region).second)
                area += cells_.area_with_gap(sprites_.regions[region]);
        return area;
    }

    size_t root(size_t slot) {
        while (clusters_[slot].parent != slot)
            slot = clusters_[slot].parent = clusters_[clusters_[slot].parent].parent;
        return slot;
    }

    bool can_join(std::optional<size_t> home, size_t slot, bool is_settled) {
        const Cluster &other = clusters_[root(slot)];
        const Cluster own = home ? clusters_[root(*home)] : Cluster{SIZE_MAX, 0, -1, true};
        if (own.parent == other.parent) return true;
        // A new animation that leant on a pinned frame would be tied to a page that may be full.
        if (other.page >= 0)
            return own.page == other.page || (own.page < 0 && (is_settled || may_fit_one_page_));
        // Small clusters fill pages well.
        return may_fit_one_page_ || other.slot_count == 1 || own.area + other.area <= cells_.page_area() / 2;
    }

    size_t join(size_t a, size_t b) {
        Cluster &kept = clusters_[root(a)];
        Cluster &gone = clusters_[root(b)];
        if (&kept == &gone) return a;
        gone.parent = kept.parent;
        kept.area += gone.area;
        kept.page = std::max(kept.page, gone.page);
        kept.has_loose_slot |= gone.has_loose_slot;
        kept.slot_count += gone.slot_count;
        return a;
    }

    Slots &slots_;
    const Sprites &sprites_;
    const Cells &cells_;
    std::vector<Cluster> clusters_; // one per slot; only a root's figures count
    bool may_fit_one_page_ = false; // then no copy is worth its room
};

} // namespace

void keep_animations_together(Slots &slots, const std::vector<Animation> &animations, const Sprites &sprites,
                              const Cells &cells) {
    Clusters clusters(slots, sprites, cells);
    for (const Animation &animation : animations) clusters.gather(animation);
    clusters.number_groups();
}

} // namespace snug::tool
