// A recipe less its box, which follows from the width and from the area to beat; and the edits to its
// skeleton.
#pragma once

#include "base/random.h"
#include "pack/fill/trial.h"

namespace snug::detail {

enum class Style : uint8_t {
    kSkeletonOnly, // every item chooses its place: for a few items
    kGreedy,
    kBeam,
};

struct Genome {
    Genome(Arena &arena, const Pool &pool) : bones(arena, std::min(pool.item_count, kMostBones)) {}

    void copy_from(const Genome &other) {
        traits = other.traits;
        bones.clear();
        bones.append(other.bones.span());
    }

    struct Traits {
        Style style = Style::kGreedy;
        bool transposed = false;
        FitRule rule = FitRule::kTopLeft;
        bool cuts = false;
        int32_t width = 0;
        int32_t bone_length = 0;          // items with a side this long are in the skeleton
        uint32_t first_miss = UINT32_MAX; // the first bone that found no room when it was tried
        uint32_t beam_items = 0;
        uint32_t heat = 24; // how much worse a change may be and still be kept, in 256ths of a typical item
        Taste taste{};
    };
    Traits traits;
    List<Bone> bones;
};

enum class BoneOrder : uint8_t { kArea, kLongSide, kHeight, kWidth, kPerimeter };
constexpr size_t kBoneOrders = 5;

// Makes the skeleton the items with a side of at least `length`. Bones that stay keep their order, and new
// ones follow by falling area.
void choose_bones(Genome &genome, const Pool &pool, int32_t length);
void sort_bones(Genome &genome, const Pool &pool, BoneOrder order, Arena &arena);
// Moves, swaps or turns a bone. There must be one.
void shake_bones(Genome &genome, const Pool &pool, Random &random);

} // namespace snug::detail
