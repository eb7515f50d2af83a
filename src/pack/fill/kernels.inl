// The kernels, written once over a type `Lanes` of kLanes integers. kernels.cpp includes this file once per
// instruction set.

template <FitRule kRule> SNUG_KERNEL Fit best_fit_by(const RectColumns &rects, Size item, int shift) {
    const Lanes w = splat(item.w);
    const Lanes h = splat(item.h);
    Lanes least = splat(INT32_MAX);
    Lanes least_index = splat(0);
    Lanes index = lane_numbers();
    for (size_t i = 0; i < rects.count; i += kLanes, index = add(index, splat(kLanes))) {
        const Lanes left = load(rects.left + i);
        const Lanes top = load(rects.top + i);
        const Lanes spare_w = subtract(subtract(load(rects.right + i), left), w);
        const Lanes spare_h = subtract(subtract(load(rects.bottom + i), top), h);
        const Lanes tighter = lesser(spare_w, spare_h);
        Lanes first = add(top, h);
        Lanes second = left;
        if constexpr (kRule == FitRule::kShortSide) {
            first = tighter;
            second = greater(spare_w, spare_h);
        } else if constexpr (kRule == FitRule::kSmallest) {
            first = add(spare_w, spare_h);
            second = tighter;
        }
        const Lanes cost = either(shift_left(shift_right(first, shift), 15), shift_right(second, shift));
        const Lanes better = except(is_less(cost, least), is_less(tighter, splat(0)));
        least = select(better, cost, least);
        least_index = select(better, index, least_index);
    }
    const int32_t cost = least_lane(least);
    return {cost, uint32_t(least_lane(select(is_less(splat(cost), least), splat(INT32_MAX), least_index)))};
}

SNUG_KERNEL Fit best_fit(const RectColumns &rects, Size item, FitRule rule, int shift) {
    switch (rule) {
    case FitRule::kTopLeft: return best_fit_by<FitRule::kTopLeft>(rects, item, shift);
    case FitRule::kShortSide: return best_fit_by<FitRule::kShortSide>(rects, item, shift);
    case FitRule::kSmallest: return best_fit_by<FitRule::kSmallest>(rects, item, shift);
    }
    return {};
}

SNUG_KERNEL size_t find_touching(const RectColumns &rects, Edges edges, uint32_t *found) {
    size_t count = 0;
    // One word of hits at a time: a branch per vector would mispredict too often.
    for (size_t block = 0; block < rects.count; block += 64) {
        uint64_t hits = 0;
        const size_t end = std::min(rects.count, block + 64);
        for (size_t i = block; i < end; i += kLanes) {
            const Lanes beside = either(is_less(load(rects.right + i), splat(edges.left)),
                                        is_less(splat(edges.right), load(rects.left + i)));
            const Lanes beyond = either(is_less(load(rects.bottom + i), splat(edges.top)),
                                        is_less(splat(edges.bottom), load(rects.top + i)));
            hits |= uint64_t{lane_bits(except(splat(-1), either(beside, beyond)))} << (i - block);
        }
        for (; hits != 0; hits &= hits - 1)
            found[count++] = uint32_t(block) + uint32_t(std::countr_zero(hits));
    }
    return count;
}

SNUG_KERNEL size_t find_maximal(const RectColumns &rects, size_t count, uint32_t *found) {
    size_t maximal = 0;
    for (uint32_t tested = 0; tested < count; ++tested) {
        const Edges inner = rects.get(tested);
        Lanes index = lane_numbers();
        Lanes containers = splat(0);
        for (size_t i = 0; i < rects.count; i += kLanes, index = add(index, splat(kLanes))) {
            const Lanes across = either(is_less(splat(inner.left), load(rects.left + i)),
                                        is_less(load(rects.right + i), splat(inner.right)));
            const Lanes down = either(is_less(splat(inner.top), load(rects.top + i)),
                                      is_less(load(rects.bottom + i), splat(inner.bottom)));
            const Lanes is_other =
                either(is_less(index, splat(int32_t(tested))), is_less(splat(int32_t(tested)), index));
            containers = either(containers, except(is_other, either(across, down)));
        }
        found[maximal] = tested;
        maximal += size_t(lane_bits(containers) == 0);
    }
    return maximal;
}

constexpr Kernels kKernels{best_fit, find_touching, find_maximal};
