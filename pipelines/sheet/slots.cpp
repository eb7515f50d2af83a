#include "pipelines/sheet/slots.h"

namespace snug::tool {
namespace {

constexpr size_t kNoSlot = SIZE_MAX;

class SlotAssigner {
  public:
    SlotAssigner(const Sprites &sprites, const Cells &cells, const StoredLayout &before)
        : sprites_(sprites), cells_(cells), before_(before),
          of_region_(sprites.regions.size(), kNoSlot), result_{{},
                                                               std::vector(sprites.sprites.size(), kNoSlot),
                                                               std::vector(sprites.sprites.size(), false)} {}

    Slots run() {
        for (size_t i = 0; i < sprites_.sprites.size(); ++i)
            if (const StoredSprite *old = usable_place(i); old && old->hash == region_of(i).hash)
                settle(i, old->at);
        for (size_t i = 0; i < sprites_.sprites.size(); ++i) {
            const size_t region = sprites_.sprites[i].region;
            if (const StoredSprite *old = usable_place(i); old && of_region_[region] == kNoSlot)
                settle(i, old->at);
            if (result_.is_settled[i]) continue;
            result_.of_sprite[i] = of_region_[region] != kNoSlot ? of_region_[region] : add_slot({region});
        }
        return std::move(result_);
    }

  private:
    const Region &region_of(size_t sprite) const { return sprites_.regions[sprites_.sprites[sprite].region]; }

    const StoredSprite *usable_place(size_t sprite) const {
        const auto found = before_.sprites.find(sprites_.sprites[sprite].name);
        if (found == before_.sprites.end()) return nullptr;
        const StoredSprite &old = found->second;
        const Size cell = cells_.size_of(region_of(sprite));
        const bool may_stay = !old.at.rotated || sprites_.sprites[sprite].may_rotate;
        return cell.w <= old.cell.w && cell.h <= old.cell.h && may_stay ? &old : nullptr;
    }

    void settle(size_t sprite, Placement at) {
        const size_t region = sprites_.sprites[sprite].region;
        const auto [place, is_free] = by_place_.try_emplace({at.page, at.x, at.y}, result_.slots.size());
        if (is_free) add_slot({region, at});
        if (result_.slots[place->second].region != region) return;
        result_.of_sprite[sprite] = place->second;
        result_.is_settled[sprite] = true;
    }

    size_t add_slot(Slot slot) {
        const bool suits_all = !slot.pin || !slot.pin->rotated || sprites_.regions[slot.region].may_rotate;
        if (of_region_[slot.region] == kNoSlot && suits_all) of_region_[slot.region] = result_.slots.size();
        result_.slots.push_back(slot);
        return result_.slots.size() - 1;
    }

    const Sprites &sprites_;
    const Cells &cells_;
    const StoredLayout &before_;
    std::vector<size_t> of_region_;
    std::map<std::tuple<int32_t, int32_t, int32_t>, size_t> by_place_;
    Slots result_;
};

} // namespace

Slots assign_slots(const Sprites &sprites, const Cells &cells, const StoredLayout &before) {
    return SlotAssigner(sprites, cells, before).run();
}

} // namespace snug::tool
