// Finds the place for an item that is cheapest to clear of others.
#pragma once

#include "space/maximal_rects.h"

#include <optional>

namespace snug::detail {

constexpr uint64_t kBlocked = UINT64_MAX / 4;

// cost_of(id) is what it costs to clear a box, or kBlocked.
template <class CostOf> class WindowSearch {
  public:
    WindowSearch(const BoxTree &boxes, Size size, CostOf cost_of)
        : boxes_(boxes), size_(size), cost_of_(cost_of) {}

    const std::optional<Place> &best() const { return best_; }
    uint64_t best_cost() const { return best_cost_; }

    // The windows that share a corner with this box.
    void try_around(const Place &place) {
        const auto &[box, layer] = place;
        const int32_t left = std::min(box.left, boxes_.size().w - size_.w),
                      right = std::max(box.right - size_.w, 0);
        const int32_t top = std::min(box.top, boxes_.size().h - size_.h),
                      bottom = std::max(box.bottom - size_.h, 0);
        try_corners({{left, top, right + size_.w, bottom + size_.h}, layer});
    }

    // Around boxes from all over the texture, for a bounded time. is_box(id) tells which numbers are in use.
    template <class IsBox> void try_samples(uint32_t id_end, IsBox is_box) {
        constexpr uint32_t kMaxSamples = 128;
        constexpr size_t kMaxLooks = 8192;
        for (int32_t layer = 0; layer < boxes_.layers(); ++layer)
            try_corners({Box::at(0, 0, boxes_.size()), uint8_t(layer)});
        for (uint32_t id = 1; id < id_end && looks_ < kMaxLooks; id += id_end / kMaxSamples + 1)
            if (is_box(id) && cost_of_(id) < best_cost_) try_around(boxes_.place_of(id));
    }

    // Finds one if there is any. `open` learns of the blocked boxes only as they get in the way, so this ends
    // soon unless there is little room.
    void try_everywhere(MaximalRects &open) {
        if (best_ || !open.reserve(0)) return;
        open.reset(boxes_.size(), boxes_.layers());
        for (uint32_t id = 0; !best_ && open.find(size_, {&id, 1}) > 0;) {
            const Place room = open.place_of(id),
                        window{Box::at(room.box.left, room.box.top, size_), room.layer};
            try_corners(room);
            bool has_memory = true;
            boxes_.for_each_in(window, [&](uint32_t other, const Box &box) {
                if (!best_ && cost_of_(other) >= kBlocked && (has_memory = open.reserve(0)))
                    open.take({box, room.layer});
                return has_memory && !best_;
            });
            if (!has_memory) return;
        }
    }

  private:
    // The box may be smaller than the window, or turned inside out.
    void try_corners(const Place &place) {
        const Box &box = place.box;
        const int32_t last_x = box.right - size_.w, last_y = box.bottom - size_.h;
        try_at(box.left, box.top, place.layer);
        if (last_x != box.left) try_at(last_x, box.top, place.layer);
        if (last_y != box.top) try_at(box.left, last_y, place.layer);
        if (last_x != box.left && last_y != box.top) try_at(last_x, last_y, place.layer);
    }

    void try_at(int32_t x, int32_t y, uint8_t layer) {
        const Place window{Box::at(x, y, size_), layer};
        uint64_t cost = 0;
        boxes_.for_each_in(window, [&](uint32_t id, const Box & /*box*/) {
            ++looks_;
            return (cost += cost_of_(id)) < best_cost_;
        });
        if (cost >= best_cost_) return;
        best_ = window;
        best_cost_ = cost;
    }

    const BoxTree &boxes_;
    Size size_;
    CostOf cost_of_;
    std::optional<Place> best_;
    uint64_t best_cost_ = kBlocked;
    size_t looks_ = 0;
};

} // namespace snug::detail
