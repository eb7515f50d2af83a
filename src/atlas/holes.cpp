#include "atlas/holes.h"

namespace snug::detail {
namespace {

using Stretch = HoleFinder::Stretch;

// Goes down a layer, keeping the free stretches that the sweep line crosses.
class Sweep {
  public:
    Sweep(Size size, List<LayerRect> &holes, std::span<Stretch> room)
        : size_(size), holes_(holes), open_(room) {}

    void start_layer(uint8_t layer) {
        finish_layer();
        layer_ = layer;
        open_.push({0, size_.w, 0});
    }

    void finish_layer() {
        for (const Stretch &stretch : open_) emit(stretch, size_.h);
        open_.clear();
    }

    bool cross_top(Rect rect) {
        Stretch *found = first_ending_after(rect.x);
        if (found == open_.end() || found->left > rect.x || found->right < rect.x + rect.w) return false;
        const Stretch around = take_out(found, rect.y);
        put_in(found, {rect.x + rect.w, around.right, rect.y});
        put_in(found, {around.left, rect.x, rect.y});
        return true;
    }

    void cross_bottom(Rect rect) {
        Stretch joined{rect.x, rect.x + rect.w, rect.y + rect.h};
        Stretch *at = first_ending_after(rect.x - 1);
        if (at != open_.end() && at->right == joined.left) joined.left = take_out(at, joined.top).left;
        if (at != open_.end() && at->left == joined.right) joined.right = take_out(at, joined.top).right;
        put_in(at, joined);
    }

  private:
    Stretch *first_ending_after(int32_t x) const {
        return std::ranges::upper_bound(open_, x, {}, &Stretch::right);
    }

    void emit(const Stretch &stretch, int32_t bottom) {
        if (bottom > stretch.top)
            holes_.push(
                {{stretch.left, stretch.top, stretch.right - stretch.left, bottom - stretch.top}, layer_});
    }

    Stretch take_out(Stretch *at, int32_t y) {
        const Stretch stretch = *at;
        emit(stretch, y);
        std::copy(at + 1, open_.end(), at);
        open_.truncate(open_.size() - 1);
        return stretch;
    }

    void put_in(Stretch *at, const Stretch &stretch) {
        if (stretch.left == stretch.right) return;
        open_.push(stretch);
        std::rotate(at, open_.end() - 1, open_.end());
    }

    Size size_;
    List<LayerRect> &holes_;
    List<Stretch> open_; // from left to right; no two touch
    uint8_t layer_ = 0;
};

} // namespace

// Each rectangle ends at most three strips.
bool HoleFinder::reserve(size_t most_taken, Size size, int32_t layers) {
    return holes_.grow_to(3 * most_taken + size_t(layers)) && edges_.grow_to(4 * most_taken) &&
           stretches_.grow_to(size_t(size.w) / 2 + 2) && taken_.grow_to(most_taken);
}

std::optional<std::span<const LayerRect>> HoleFinder::find(std::span<const LayerRect> taken, Size size) {
    List<Keyed> edges(edges_.span());
    List<LayerRect> holes(holes_.span());
    Sweep sweep(size, holes, stretches_.span());
    for (uint32_t i = 0; i < taken.size(); ++i) {
        const auto &[rect, layer] = taken[i];
        if (rect.y + rect.h > size.h) return std::nullopt;
        // At one y, bottom edges come before top edges.
        edges.push({~(uint64_t{layer} << 17 | uint64_t(rect.y) << 1 | 1), i});
        edges.push({~(uint64_t{layer} << 17 | uint64_t(rect.y + rect.h) << 1), i});
    }
    sort_falling(edges.span(), edges_.span().subspan(edges.size()));
    int layer = -1;
    for (const Keyed &edge : edges) {
        const LayerRect &each = taken[edge.index];
        if (each.layer != layer) sweep.start_layer(each.layer);
        layer = each.layer;
        if ((edge.key & 1) != 0) {
            sweep.cross_bottom(each.rect);
        } else if (!sweep.cross_top(each.rect)) {
            return std::nullopt;
        }
    }
    sweep.finish_layer();
    return holes.span();
}

} // namespace snug::detail
