#include "pack/problem/sums.h"

namespace snug::detail {

Sums::Sums(Arena &arena, int32_t limit)
    : words_(arena.take<uint64_t>(size_t(limit) / 64 + 1, 0)), limit_(limit) {
    if (!words_.empty()) words_[0] = 1;
}

Sums::Sums(Arena &arena, const Sums &other) : Sums(arena, other.limit_) {
    if (!arena.failed()) std::ranges::copy(other.words_, words_.begin());
}

uint64_t Sums::shifted_word(size_t word, int32_t shift) const {
    const size_t whole = size_t(shift) / 64;
    const int32_t part = shift % 64;
    if (word < whole) return 0;
    const uint64_t carried = part > 0 && word > whole ? words_[word - whole - 1] >> (64 - part) : 0;
    return words_[word - whole] << part | carried;
}

void Sums::extend(int32_t length, int32_t other_length) {
    for (size_t word = words_.size(); word-- > 0;)
        words_[word] |= shifted_word(word, length) | shifted_word(word, other_length);
    words_.back() &= ~uint64_t{0} >> (63 - limit_ % 64);
}

} // namespace snug::detail
