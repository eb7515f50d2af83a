#include "pack/fill/row_sum.h"

#include <utility>

namespace snug::detail {
namespace {

bool has_bit(std::span<const uint64_t> bits, int32_t bit) {
    return (bits[size_t(bit / 64)] >> (bit % 64) & 1) != 0;
}

void or_shifted(std::span<const uint64_t> from, std::span<uint64_t> to, int32_t shift) {
    const auto words = size_t(shift / 64);
    const int bits = shift % 64;
    std::copy_n(from.begin(), words, to.begin());
    uint64_t carry = 0;
    for (size_t i = words; i < to.size(); ++i) {
        to[i] = from[i] | from[i - words] << bits | carry;
        carry = from[i - words] >> 1 >> (63 - bits);
    }
}

} // namespace

int32_t RowSum::closing_width(const Shape &leader) {
    return std::min<int32_t>(tuning.row_end * leader.size.w, kWords * 64 - 1);
}

int64_t RowSum::take_work() { return std::exchange(work_, 0); }

std::span<const RowSum::Part> RowSum::close(const FillState &state, ShapeId leader, int32_t width) {
    if (size_t(width) >= kWords * 64) return {};
    const Axis &heights = state.index().heights;
    const int32_t height = state.index().shapes[leader].size.h;
    count_ = 0;
    std::fill_n(sums_[0].begin(), width / 64 + 1, 0);
    sums_[0][0] = 1;
    const int32_t lowest = std::max(1, height - height * tuning.row_unevenness / 256);
    for (uint32_t level = heights.class_of(leader); heights.length(level) >= lowest; --level) {
        for (ShapeId shape = state.first_of_height()[level]; shape != kNoShape; shape = heights.next(shape)) {
            if (count_ == size_t(tuning.row_parts)) return {};
            if (state.is_alive(shape) && add_shape(state, shape, width)) return trace_back(state, width);
        }
    }
    return {};
}

// Parts of 1, 2, 4... copies can make every count. True once the width is reached.
bool RowSum::add_shape(const FillState &state, ShapeId shape, int32_t width) {
    const Shape &added = state.index().shapes[shape];
    const std::span<const Part> earlier(parts_.data(), added.twin == shape ? 0 : count_);
    if (std::ranges::find(earlier, added.twin, &Part::shape) != earlier.end()) return false;
    const size_t words = size_t(width) / 64 + 1;
    int32_t left = std::min<int32_t>(state.count_of(shape), width / added.size.w);
    for (int32_t doubling = 1; left > 0 && count_ < size_t(tuning.row_parts); doubling *= 2) {
        const int32_t copies = std::min(doubling, left);
        left -= copies;
        parts_[count_] = {shape, uint16_t(copies)};
        or_shifted(sums_[count_], std::span(sums_[count_ + 1]).first(words), copies * added.size.w);
        work_ += int64_t(25 + 2 * words);
        if (has_bit(sums_[++count_], width)) return true;
    }
    return false;
}

// Leaves out a late part wherever the earlier ones suffice.
std::span<const RowSum::Part> RowSum::trace_back(const FillState &state, int32_t width) {
    size_t first = count_;
    for (size_t i = count_; i-- > 0;) {
        if (has_bit(sums_[i], width)) continue;
        const Part part = parts_[i];
        width -= part.copies * state.index().shapes[part.shape].size.w;
        if (first < count_ && parts_[first].shape == part.shape) {
            parts_[first].copies += part.copies;
        } else {
            parts_[--first] = part;
        }
    }
    return std::span(parts_).subspan(first, count_ - first);
}

} // namespace snug::detail
