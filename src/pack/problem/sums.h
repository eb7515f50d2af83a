// The lengths that a row of items can have.
#pragma once

#include "base/arena.h"

#include <bit>

namespace snug::detail {

// A set of lengths from 0 to a limit. It starts as {0}. Copies share their bits.
class Sums {
  public:
    static constexpr int32_t kNone = INT32_MAX / 2;

    Sums() = default;
    Sums(Arena &arena, int32_t limit);
    // With bits of its own.
    Sums(Arena &arena, const Sums &other);

    // Lets the row take one more item, which adds either length or nothing.
    void extend(int32_t length, int32_t other_length);
    void erase(int32_t length) { words_[size_t(length) / 64] &= ~(uint64_t{1} << length % 64); }

    // The least member from `length` up, or kNone.
    int32_t at_least(int32_t length) const {
        if (length > limit_) return kNone;
        size_t word = size_t(length) / 64;
        uint64_t bits = words_[word] & ~uint64_t{0} << length % 64;
        while (bits == 0) {
            if (++word == words_.size()) return kNone;
            bits = words_[word];
        }
        return int32_t(64 * word) + std::countr_zero(bits);
    }

    // The greatest member up to `length`, which is not negative.
    int32_t at_most(int32_t length) const {
        length = std::min(length, limit_);
        size_t word = size_t(length) / 64;
        uint64_t bits = words_[word] & ~uint64_t{0} >> (63 - length % 64);
        while (bits == 0) bits = words_[--word];
        return int32_t(64 * word) + 63 - std::countl_zero(bits);
    }

  private:
    uint64_t shifted_word(size_t word, int32_t shift) const;

    std::span<uint64_t> words_;
    int32_t limit_ = 0;
};

} // namespace snug::detail
