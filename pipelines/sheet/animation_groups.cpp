#include "pipelines/sheet/animation_groups.h"

#include <algorithm>
#include <set>

namespace snug::tool {
namespace {

std::set<size_t> regions_of(const SpriteGroup &group, const Sprites &sprites) {
    std::set<size_t> regions;
    for (const size_t sprite : group) regions.insert(sprites.sprites[sprite].region);
    return regions;
}

// Disjoint sets of slots, each bound for one page.
class Clusters {
  public:
    Clusters(Slots &slots, const Sprites &sprites, const Cells &cells)
        : slots_(slots), sprites_(sprites), cells_(cells) {
        for (size_t slot = 0; slot < slots.slots.size(); ++slot) add_cluster();
    }

    void gather(const SpriteGroup &group) {
        int64_t load = 0;
        for (const size_t region : regions_of(group, sprites_)) load += load_of(region);
        if (!is_light(load) && !fits_one_page(group, sprites_, cells_)) return;

        const auto settled =
            std::ranges::find_if(group, [&](size_t i) { return bool(slots_.is_settled[i]); });
        std::optional<size_t> home;
        std::map<size_t, size_t> copies; // by region
        const auto bring = [&](size_t sprite) {
            size_t &slot = slots_.of_sprite[sprite];
            if (!can_join(home, slot, slots_.is_settled[sprite], load)) {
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
        bring(settled != group.end() ? *settled : group.front());
        std::ranges::for_each(group, bring);
    }

    void number_groups() {
        for (size_t slot = 0; slot < clusters_.size(); ++slot)
            if (const size_t top = root(slot); clusters_[top].slot_count > 1 && clusters_[top].has_loose_slot)
                slots_.slots[slot].group = uint32_t(top + 1);
    }

  private:
    struct Cluster {
        size_t parent;
        int64_t load;
        int32_t page; // -1: any
        bool has_loose_slot;
        size_t slot_count = 1;
    };

    // Cells of at most half a page's sides always fit if they cover at most half of it (Steinberg 1997). A
    // load is an area, in which a longer cell counts as too much.
    int64_t load_of(size_t region) const {
        const Size cell = cells_.size_with_gap(sprites_.regions[region]);
        const Size room = cells_.page_room();
        const int64_t area = int64_t{cell.w} * cell.h;
        return 2 * cell.w <= room.w && 2 * cell.h <= room.h ? area
                                                            : std::max(area, cells_.page_area() / 2 + 1);
    }
    bool is_light(int64_t load) const { return load <= cells_.page_area() / 2; }

    void add_cluster() {
        const Slot &slot = slots_.slots[clusters_.size()];
        clusters_.push_back(
            {clusters_.size(), load_of(slot.region), slot.pin ? slot.pin->page : -1, !slot.pin});
    }

    size_t root(size_t slot) {
        while (clusters_[slot].parent != slot)
            slot = clusters_[slot].parent = clusters_[clusters_[slot].parent].parent;
        return slot;
    }

    // `load` is that of the whole animation which is being gathered at `home`.
    bool can_join(std::optional<size_t> home, size_t slot, bool is_settled, int64_t load) {
        const Cluster &other = clusters_[root(slot)];
        const Cluster own = home ? clusters_[root(*home)] : Cluster{SIZE_MAX, 0, -1, true};
        if (own.parent == other.parent) return true;
        // A new animation that leant on a pinned frame would be tied to a page that may be full.
        if (other.page >= 0) return own.page == other.page || (own.page < 0 && is_settled);
        return other.slot_count == 1 || is_light(own.load + other.load + load);
    }

    size_t join(size_t a, size_t b) {
        Cluster &kept = clusters_[root(a)];
        Cluster &gone = clusters_[root(b)];
        if (&kept == &gone) return a;
        gone.parent = kept.parent;
        kept.load += gone.load;
        kept.page = std::max(kept.page, gone.page);
        kept.has_loose_slot |= gone.has_loose_slot;
        kept.slot_count += gone.slot_count;
        return a;
    }

    Slots &slots_;
    const Sprites &sprites_;
    const Cells &cells_;
    std::vector<Cluster> clusters_; // one per slot; only a root's figures count
};

} // namespace

std::vector<SpriteGroup> animation_groups(const std::vector<Animation> &animations,
                                          const std::vector<Sprite> &sprites) {
    constexpr size_t kNoGroup = SIZE_MAX;
    std::vector<SpriteGroup> groups;
    std::vector<size_t> group_of(sprites.size(), kNoGroup);
    for (const Animation &animation : animations) {
        // fire1.gif and fire2.gif also count as numbered files, but should not tie all their frames to one
        // page.
        if (animation.kind == AnimationKind::kNumberedFiles && sprites[animation.sprites[0]].frame) continue;
        size_t own = groups.size();
        groups.emplace_back();
        for (const size_t sprite : animation.sprites) {
            size_t other = group_of[sprite];
            if (other == own) continue;
            if (other != kNoGroup && groups[other].size() > groups[own].size()) std::swap(own, other);
            for (const size_t joining :
                 other == kNoGroup ? SpriteGroup{sprite} : std::exchange(groups[other], {})) {
                group_of[joining] = own;
                groups[own].push_back(joining);
            }
        }
    }
    std::erase_if(groups, [](const SpriteGroup &group) { return group.size() < 2; });
    return groups;
}

// Asking for each animation alone is far quicker than letting the whole atlas fail for it.
bool fits_one_page(const SpriteGroup &group, const Sprites &sprites, const Cells &cells) {
    PackOptions options = cells.packing();
    options.time_limit = 0;
    options.max_pages = 1;
    std::vector<Size> sizes;
    for (const size_t region : regions_of(group, sprites)) {
        sizes.push_back(cells.size_of(sprites.regions[region]));
        options.rotatable.push_back(sprites.regions[region].may_rotate);
    }
    for (const Effort effort : {Effort::kFast, Effort::kDefault}) {
        options.effort = effort;
        const Layout layout = pack(sizes, options);
        if (layout.left_out_count() == 0 || layout.lower_bound_pages() > 1)
            return layout.left_out_count() == 0;
    }
    return false;
}

void keep_together(Slots &slots, const std::vector<SpriteGroup> &groups, const Sprites &sprites,
                   const Cells &cells) {
    Clusters clusters(slots, sprites, cells);
    for (const SpriteGroup &group : groups) clusters.gather(group);
    clusters.number_groups();
}

} // namespace snug::tool
