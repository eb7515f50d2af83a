#include "pack/search/genome.h"

#include "base/sort.h"

#include <array>

namespace snug::detail {

void choose_bones(Genome &genome, const Pool &pool, int32_t length) {
    List<Bone> &bones = genome.bones;
    const auto long_side = [&](size_t kind) {
        return std::max(pool.kinds[kind].size.w, pool.kinds[kind].size.h);
    };
    const int32_t had_from = bones.empty() ? INT32_MAX : genome.traits.bone_length;
    const Bone *end =
        std::remove_if(bones.begin(), bones.end(), [&](Bone bone) { return long_side(bone.kind) < length; });
    bones.truncate(size_t(end - bones.begin()));
    genome.traits.bone_length = length;
    for (size_t i = 0; i < std::min<size_t>(pool.kinds.size(), UINT16_MAX); ++i) {
        if (long_side(i) < length || long_side(i) >= had_from) continue;
        for (int copy = 0; copy < pool.kinds[i].count && !bones.full(); ++copy)
            bones.push({uint16_t(i), Bone::Pose::kEither});
    }
}

void sort_bones(Genome &genome, const Pool &pool, BoneOrder order, Arena &arena) {
    const Arena::Scope scope(arena);
    const std::span<Keyed> keys = arena.take<Keyed>(genome.bones.size());
    if (arena.failed()) return;
    for (size_t i = 0; i < keys.size(); ++i) {
        const uint16_t kind = genome.bones[i].kind;
        const Size size = flipped(pool.kinds[kind].size, genome.traits.transposed);
        // Ties fall by area, as the kinds' numbers rise.
        const std::array<int32_t, kBoneOrders> measures{0, std::max(size.w, size.h), size.h, size.w,
                                                        size.w + size.h};
        keys[i] = {uint64_t(measures[size_t(order)]) << 16 | uint16_t(~kind), kind};
    }
    sort_falling(keys, arena);
    for (size_t i = 0; i < keys.size(); ++i) genome.bones[i] = {uint16_t(keys[i].index), Bone::Pose::kEither};
}

void shake_bones(Genome &genome, const Pool &pool, Random &random) {
    std::span<Bone> bones = genome.bones.span();
    // A miss is mended by giving that bone an earlier turn, or by changing what comes before it.
    if (const size_t miss = genome.traits.first_miss; miss < bones.size()) {
        if (miss > 0 && random.one_in(4)) {
            const auto missed = bones.begin() + ptrdiff_t(miss);
            std::rotate(bones.begin() + random.below(miss), missed, missed + 1);
            return;
        }
        if (!random.one_in(8)) bones = bones.first(std::min(bones.size(), miss + 2));
    }
    // Early bones shape the layout, so they are picked more often.
    const auto pick = [&] {
        return random.below(random.one_in(2) ? bones.size() : random.below(bones.size()) + 1);
    };
    const size_t first = pick();
    if (pool.kinds[bones[first].kind].turnable && random.one_in(3)) {
        bones[first].pose = Bone::Pose((uint32_t(bones[first].pose) + 1 + random.below(2)) % 3);
        return;
    }
    size_t second = first;
    for (int tries = 0; tries < 4 && bones[second].kind == bones[first].kind; ++tries)
        second = random.one_in(2) ? pick() : std::min(first + 1 + random.below(4), bones.size() - 1);
    const auto [low, high] = std::minmax(first, second);
    const std::span<Bone> between = bones.subspan(low, high - low + 1);
    switch (random.below(4)) {
    case 0: std::rotate(between.begin(), between.begin() + 1, between.end()); break;
    case 1: std::rotate(between.begin(), between.end() - 1, between.end()); break;
    default: std::swap(between.front(), between.back());
    }
}

} // namespace snug::detail
