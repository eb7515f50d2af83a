#include "pack/problem/dual_feasible.h"

#include "base/integer.h"

namespace snug::detail {
namespace {

constexpr int64_t kDualFeasibleBoundWork = 8'000'000; // in products of two rounded lengths
constexpr size_t kMaxRoundedKinds = 4096;
constexpr int32_t kLongestRow = 16383;
constexpr int64_t kMaxRoundedArea = int64_t{1} << 58; // rounding makes it 16 times as large at most
constexpr int32_t kMaxAcross = 4;
constexpr uint8_t kAsStored = 1;
constexpr uint8_t kTurned = 2;

// Lengths below the unit count for nothing, and those that leave less than a unit count for all the room.
int32_t round_extremes(int32_t length, int32_t unit, int32_t room) {
    return length > room - unit ? room : length < unit ? 0 : length;
}

// In half units. A length over half the room counts for all the units that it shuts out.
int32_t round_to_units(int32_t length, int32_t unit, int32_t room) {
    if (2 * length > room) return 2 * (room / unit - (room - length) / unit);
    return 2 * length == room ? room / unit : 2 * (length / unit);
}

} // namespace

DualFeasibleBound::DualFeasibleBound(const Pool &pool, int64_t questions, Arena &arena)
    : pool_(pool), work_left_(pool.kinds.size() <= kMaxRoundedKinds && pool.item_area <= kMaxRoundedArea
                                  ? 2 * kDualFeasibleBoundWork
                                  : 0) {
    if (work_left_ == 0) return;
    const size_t kinds = pool.kinds.size();
    most_units_ = std::min(size_t(floor_sqrt(kDualFeasibleBoundWork / questions / int64_t(kinds + 1)) / 2),
                           2 * kinds + kMaxAcross);
    poses_ = arena.take<uint8_t>(kinds);
    for (const bool is_transposed : {false, true}) {
        Lengths &lengths = axes_[size_t(is_transposed)];
        lengths.units = List<int32_t>(arena, 2 * kinds + kMaxAcross);
        lengths.rounded = arena.take<int32_t>((2 * most_units_ + 1) * (2 * kinds + 1));
        if (pool.obstacles.empty()) find_rows(lengths, is_transposed, arena);
    }
}

void DualFeasibleBound::find_rows(Lengths &lengths, bool is_transposed, Arena &arena) const {
    Sums &rows = lengths.rows.emplace(arena, kLongestRow);
    if (arena.failed()) return;
    for (const Kind &kind : pool_.kinds) {
        const Size size = transposed(kind.size, is_transposed);
        // Lots of 1, 2, 4 and so on make up every count. An item that may turn serves both ways at once,
        // which only weakens the bound.
        for (int32_t left = kind.count, lot = 1; left > 0; left -= lot, lot = std::min(2 * lot, left))
            for (const int32_t side : {size.w, kind.turnable ? size.h : 0})
                if (side > 0 && side <= kLongestRow / lot) rows.extend(lot * side, 0);
    }
}

int32_t DualFeasibleBound::Lengths::useful(int32_t room) const {
    return rows && room <= kLongestRow ? rows->at_most(room) : room;
}

void DualFeasibleBound::round_lengths(Lengths &lengths, bool is_transposed, int32_t room) const {
    List<int32_t> &units = lengths.units;
    units.clear();
    const auto add_unit = [&](int32_t length) {
        if (length <= room) units.push(std::min(length, room - length + 1));
    };
    for (int32_t across = 1; across <= kMaxAcross; ++across) add_unit(room / (across + 1) + 1);
    for (const Kind &kind : pool_.kinds.first(std::min(pool_.kinds.size(), 2 * most_units_))) {
        add_unit(transposed(kind.size, is_transposed).w);
        if (kind.turnable) add_unit(transposed(kind.size, is_transposed).h);
    }
    std::ranges::sort(units);
    units.truncate(size_t(std::unique(units.begin(), units.end()) - units.begin()));

    int32_t *out = lengths.rounded.data();
    const auto add_line = [&](auto round, int32_t unit) {
        *out++ = round(room, unit, room);
        for (const bool turned : {false, true})
            for (const Kind &kind : pool_.kinds)
                *out++ = round(std::min(transposed(kind.size, is_transposed != turned).w, room), unit, room);
    };
    add_line(round_extremes, 1); // which changes nothing
    const size_t count = std::min(units.size(), most_units_);
    for (size_t i = 0; i < count; ++i) {
        add_line(round_extremes, units[i * units.size() / count]);
        add_line(round_to_units, units[i * units.size() / count]);
    }
    lengths.rounding_count = 2 * count + 1;
}

// Each item lies the way that counts for less.
int64_t DualFeasibleBound::rounded_area(const int32_t *widths, const int32_t *heights) const {
    const size_t kinds = pool_.kinds.size();
    int64_t total = 0;
    for (size_t i = 0; i < kinds; ++i) {
        const int64_t as_stored = (poses_[i] & kAsStored) != 0 ? int64_t{widths[i]} * heights[i] : INT64_MAX;
        const int64_t turned =
            (poses_[i] & kTurned) != 0 ? int64_t{widths[kinds + i]} * heights[kinds + i] : INT64_MAX;
        total += std::min(as_stored, turned) * pool_.kinds[i].count;
    }
    return total;
}

int64_t DualFeasibleBound::least_boxes(Size box) {
    if (pool_.item_count == 0) return 0;
    box = {axes_[0].useful(box.w), axes_[1].useful(box.h)};
    if (area(box) == 0) return INT64_MAX;
    int64_t least = ceil_div(pool_.item_area, area(box));
    if (work_left_ <= 0) return least;

    for (size_t i = 0; i < poses_.size(); ++i) {
        const Kind &kind = pool_.kinds[i];
        poses_[i] = uint8_t((fits(kind.size, box) ? kAsStored : 0) |
                            (kind.turnable && fits(transposed(kind.size), box) ? kTurned : 0));
        if (poses_[i] == 0) return INT64_MAX;
    }
    round_lengths(axes_[0], false, box.w);
    round_lengths(axes_[1], true, box.h);
    const size_t line = 2 * poses_.size() + 1;
    for (size_t i = 0; i < axes_[0].rounding_count; ++i) {
        for (size_t j = 0; j < axes_[1].rounding_count; ++j) {
            const int32_t *widths = &axes_[0].rounded[i * line];
            const int32_t *heights = &axes_[1].rounded[j * line];
            least =
                std::max(least, ceil_div(rounded_area(widths + 1, heights + 1), int64_t{*widths} * *heights));
        }
    }
    work_left_ -=
        int64_t((axes_[0].rounding_count + 4) * (axes_[1].rounding_count + 4) * (poses_.size() + 4));
    return least;
}

} // namespace snug::detail
