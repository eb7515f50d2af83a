#include "pack/fill/fill_state.h"

#include "base/random.h"

#include <array>

namespace snug::detail {
namespace {

constexpr size_t aligned(size_t bytes) { return (bytes + 7) & ~size_t{7}; }

// Moves a class's first shape past those that are used up, and the least class past the empty ones.
void skip_used_up(const FillState &state, const Axis &axis, ShapeId shape, ShapeId *firsts, uint32_t &least) {
    ShapeId &first = firsts[axis.class_of(shape)];
    while (first != kNoShape && !state.is_alive(first)) first = axis.next(first);
    while (least + 1 < axis.class_count() && firsts[least] == kNoShape) ++least;
}

} // namespace

FillState::Plan::Plan(const ShapeIndex &of_index, const FreeSpace &of_space)
    : index(of_index), space(of_space), counts(sizeof(Totals) + index.words * sizeof(uint64_t)),
      first_of_width(counts + index.demands.size() * sizeof(uint16_t)),
      first_of_height(first_of_width + index.widths.class_count() * sizeof(ShapeId)),
      segments(aligned(first_of_height + index.heights.class_count() * sizeof(ShapeId))),
      bytes(segments + (space.most_segments + 2) * sizeof(Segment)), slack(space.free_area()) {
    for (const Shape &shape : index.shapes)
        if (!shape.turned) slack -= area(shape.size) * index.demands[shape.demand].count;
}

void FillState::start() {
    const ShapeIndex &all = index();
    totals() = {};
    totals().narrowest_class = totals().shortest_class = 1;
    for (size_t i = 0; i < all.demands.size(); ++i) {
        counts()[i] = all.demands[i].count;
        totals().items_left += all.demands[i].count;
    }
    std::copy_n(all.widths.up_to(uint32_t(all.widths.class_count() - 1)), all.words, alive());
    std::ranges::copy(all.widths.firsts(), first_of_width());
    std::ranges::copy(all.heights.firsts(), first_of_height());
    enter_region(0);
}

void FillState::enter_region(uint32_t region) {
    const FreeSpace &space = plan_.space;
    Totals &state = totals();
    state.region = region;
    Rect outline{0, 0, space.box.w, space.box.h};
    if (in_last_region()) {
        std::ranges::copy(space.skyline, segments() + 1);
        state.segment_count = uint32_t(space.skyline.size());
    } else {
        outline = space.holes[region];
        segments()[1] = {outline.x, outline.y};
        state.segment_count = 1;
    }
    segments()[0] = {outline.x, kWall};
    segments()[state.segment_count + 1] = {outline.x + outline.w, kWall};
    state.ceiling = outline.y + outline.h;
}

void FillState::choose_gap() {
    const Segment *all = segments();
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 1, count = totals().segment_count; i <= count; ++i)
        least = std::min(least, uint64_t(all[i].floor) << 32 | i);
    totals().lowest_floor = int32_t(least >> 32);
    if (index().weights.narrowest_first) {
        least = UINT64_MAX;
        for (uint32_t i = 1, count = totals().segment_count; i <= count; ++i) {
            const bool is_valley = all[i].floor < std::min(all[i - 1].floor, all[i + 1].floor);
            least = std::min(least, is_valley ? uint64_t(all[i + 1].x - all[i].x) << 32 | i : UINT64_MAX);
        }
    }
    totals().next_segment = uint32_t(least);
}

bool FillState::takes_an_item(const Gap &gap) const {
    const uint32_t width = index().widths.class_within(width_of(gap));
    const uint32_t height = index().heights.class_within(totals().ceiling - gap.floor);
    if (width < totals().narrowest_class || height < totals().shortest_class) return false;
    return height + 1 == index().heights.class_count() ||
           first_in(index().widths.up_to(width), index().heights.up_to(height)) != kNoShape;
}

bool FillState::settle(FreeSpace *spill) {
    while (totals().items_left > 0) {
        choose_gap();
        const Gap gap = next_gap();
        if (gap.floor == totals().ceiling) {
            if (in_last_region()) return false;
            enter_region(totals().region + 1);
            continue;
        }
        if (takes_an_item(gap)) return true;
        give_up_next_gap(spill);
    }
    return false;
}

// It rises to its lower wall, or to the ceiling, and joins what is level with it there.
void FillState::give_up_next_gap(FreeSpace *spill) {
    const Gap gap = next_gap();
    const int32_t x = segments()[gap.segment].x;
    const int32_t floor =
        std::min({segments()[gap.segment - 1].floor, segments()[gap.segment + 1].floor, totals().ceiling});
    const Rect lost{x, gap.floor, width_of(gap), floor - gap.floor};
    totals().waste += area(lost);
    if (spill) spill->add_hole(lost);
    replace(gap, std::array{Segment{x, floor}});
}

// Joins segments that end up level.
void FillState::replace(const Gap &gap, std::span<const Segment> with) {
    Segment *all = segments();
    if (with.front().floor == all[gap.segment - 1].floor) with = with.subspan(1);
    const int32_t last_floor = with.empty() ? all[gap.segment - 1].floor : with.back().floor;
    const uint32_t tail = gap.segment + 1 + uint32_t(last_floor == all[gap.segment + 1].floor);
    const uint32_t new_tail = gap.segment + uint32_t(with.size());
    if (new_tail != tail) {
        std::memmove(all + new_tail, all + tail, (totals().segment_count + 2 - tail) * sizeof(Segment));
        totals().segment_count += new_tail - tail;
    }
    for (size_t i = 0; i < with.size(); ++i) all[gap.segment + i] = with[i];
}

int32_t FillState::place(const Move &move, uint16_t copies) {
    const Gap gap{move.segment, segments()[move.segment].floor};
    const Size size = index().shapes[move.shape].size;
    const int32_t left = segments()[gap.segment].x;
    const int32_t spare = width_of(gap) - size.w * copies;
    const int32_t top = gap.floor + size.h;
    const int32_t x = move.at_right ? left + spare : left;
    assert(spare >= 0 && top <= totals().ceiling && is_alive(move.shape));
    if (spare == 0) {
        replace(gap, std::array{Segment{left, top}});
    } else if (move.at_right) {
        replace(gap, std::array{Segment{left, gap.floor}, Segment{x, top}});
    } else {
        replace(gap, std::array{Segment{left, top}, Segment{left + size.w * copies, gap.floor}});
    }
    take(move.shape, copies);
    return x;
}

void FillState::take(ShapeId shape, uint16_t copies) {
    const Shape &taken = index().shapes[shape];
    Totals &state = totals();
    state.items_left -= copies;
    state.placed_area += area(taken.size) * copies;
    state.reward += taken.reward * copies;
    state.placed_hash += scramble(uint64_t{taken.demand} + 1) * copies;
    if ((counts()[taken.demand] -= copies) != 0) return;
    for (ShapeId gone = shape;; gone = taken.twin) {
        alive()[gone / 64] &= ~(uint64_t{1} << (gone % 64));
        skip_used_up(*this, index().widths, gone, first_of_width(), state.narrowest_class);
        skip_used_up(*this, index().heights, gone, first_of_height(), state.shortest_class);
        if (gone == taken.twin) break;
    }
}

int64_t FillState::certain_loss() const {
    if (plan_.slack < 0) return 0;
    const int64_t loss = std::max<int64_t>(totals().waste - plan_.slack, 0);
    const Axis &heights = index().heights;
    const uint32_t room = heights.class_within(totals().ceiling - totals().lowest_floor);
    if (!in_last_region() || room + 1 == heights.class_count()) return loss;
    const uint64_t *short_enough = heights.up_to(room);
    for (size_t i = 0; i < index().words; ++i)
        if (const uint64_t too_tall = alive()[i] & index().lying[i] & ~short_enough[i]; too_tall != 0)
            return std::max(loss, area(index().shapes[i * 64 + size_t(std::countr_zero(too_tall))].size));
    return loss;
}

void FillState::hand_over(FreeSpace &next) const {
    const FreeSpace &space = plan_.space;
    const std::span<const Segment> own(segments() + 1, totals().segment_count);
    next.skyline.clear();
    if (in_last_region()) return next.skyline.append(own);
    next.skyline.append(space.skyline.span());
    for (const Segment &segment : own)
        next.add_hole(
            {segment.x, segment.floor, (&segment + 1)->x - segment.x, totals().ceiling - segment.floor});
    for (const Rect &hole : space.holes.span().subspan(totals().region + 1)) next.add_hole(hole);
}

} // namespace snug::detail
