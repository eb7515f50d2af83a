#include "mosaic/size_limits.h"

namespace snug::detail::mosaic {
namespace {

struct AreaCaps {
    int64_t any, of_small;

    int64_t of(const Slice &leaf, const Job &job) const {
        return leaf.is_small() ? std::min(any, std::max(of_small, area_without_limit(leaf, job))) : any;
    }
};

AreaCaps find_area_caps(std::span<const Slice> nodes, const Job &job) {
    int64_t smallest = INT64_MAX;
    int64_t largest = 0;
    int64_t of_small = INT64_MAX;
    for (const Slice &node : nodes) {
        if (node.cut != Cut::kLeaf) continue;
        const Rect place = job.tiles[node.photo].place;
        smallest = std::min(smallest, area(place));
        largest = std::max(largest, area(place));
        // Equal places can be rounded a pixel apart.
        if (!node.is_small()) of_small = std::min(of_small, area(Size{place.w + 1, place.h + 1}));
    }
    if (std::ranges::count(nodes, Smallness::kTiny, &Slice::smallness) > 0)
        of_small = std::min(of_small, int64_t(kSmallShare * double(largest)));
    return {kMaxSpread * smallest, std::max<int64_t>(of_small, 1)};
}

void shrink_place(snug_tile &tile, int64_t cap) {
    const Rect old = tile.place;
    const auto within = [&](int32_t side) {
        return largest_within({tile.crop.w, tile.crop.h}, {std::min(side, old.w), std::min(side, old.h)});
    };
    int32_t low = 1;
    for (int32_t high = std::max(old.w, old.h); low < high;) {
        const int32_t middle = (low + high + 1) / 2;
        if (area(within(middle)) <= cap)
            low = middle;
        else
            high = middle - 1;
    }
    tile.place = centred_rect(within(low), old);
}

} // namespace

void mark_small_photos(std::span<Slice> tree, std::span<const Size> sizes, Extent box) {
    int64_t total = 0;
    for (const Slice &node : tree)
        if (node.cut == Cut::kLeaf) total += area(sizes[node.photo]);
    const double share = box.w * box.h / double(leaf_count(tree));
    for (Slice &node : tree) {
        if (node.cut != Cut::kLeaf) continue;
        const int64_t pixels = area(sizes[node.photo]);
        const bool is_small =
            double(pixels) < kMaxSpread * share && 3 * pixels * int64_t(leaf_count(tree)) <= total;
        node.smallness = !is_small                    ? Smallness::kNone
                         : 4 * double(pixels) < share ? Smallness::kTiny
                                                      : Smallness::kSmall;
    }
}

bool keeps_size_limits(std::span<const Slice> nodes, const Job &job) {
    const AreaCaps caps = find_area_caps(nodes, job);
    return std::ranges::none_of(nodes, [&](const Slice &node) {
        return node.cut == Cut::kLeaf && area(job.tiles[node.photo].place) > caps.of(node, job);
    });
}

// Meeting one limit can tighten the other.
void enforce_size_limits(std::span<const Slice> nodes, const Job &job) {
    while (!keeps_size_limits(nodes, job)) {
        const AreaCaps caps = find_area_caps(nodes, job);
        for (const Slice &node : nodes)
            if (node.cut == Cut::kLeaf && area(job.tiles[node.photo].place) > caps.of(node, job))
                shrink_place(job.tiles[node.photo], caps.of(node, job));
    }
}

} // namespace snug::detail::mosaic
