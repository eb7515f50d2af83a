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
        for (size_t slot = 0; slot < slots.slots.size(); ++slot) add_cluster();
    }

    void gather(const Animation &animation) {
        std::set<size_t> regions;
        for (const size_t sprite : animation.sprites) regions.insert(sprites_.sprites[sprite].region);
        int64_t load = 0;
        for (const size_t region : regions) load += load_of(region);
        if (!is_light(load) && !fit_one_page(regions)) return;

        const auto settled =
            std::ranges::find_if(animation.sprites, [&](size_t i) { return bool(slots_.is_settled[i]); });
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
        bring(settled != animation.sprites.end() ? *settled : animation.sprites.front());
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

    // Asking for each animation alone is far quicker than letting the whole atlas fail for it.
    bool fit_one_page(const std::set<size_t> &regions) const {
        PackOptions options = cells_.packing();
        options.time_limit = 0;
        options.max_pages = 1;
        std::vector<Size> sizes;
        for (const size_t region : regions) {
            sizes.push_back(cells_.size_of(sprites_.regions[region]));
            options.rotatable.push_back(sprites_.regions[region].may_rotate);
        }
        for (const Effort effort : {Effort::kFast, Effort::kDefault}) {
            options.effort = effort;
            const Layout layout = pack(sizes, options);
            if (layout.left_out_count() == 0 || layout.lower_bound_pages() > 1)
                return layout.left_out_count() == 0;
        }
        return false;
    }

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

void keep_animations_together(Slots &slots, const std::vector<Animation> &animations, const Sprites &sprites,
                              const Cells &cells) {
    Clusters clusters(slots, sprites, cells);
    for (const Animation &animation : animations) clusters.gather(animation);
    clusters.number_groups();
}

} // namespace snug::tool
