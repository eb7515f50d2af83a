// Shares work among several ways to search. Each has a share by what suits the input, which grows for a while
// when it has just found something.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace snug::detail {

template <size_t kWays> class OperatorScheduler {
  public:
    using Shares = std::array<int32_t, kWays>;

    // The way that is furthest behind its share. Not all may be 0.
    size_t next(const Shares &shares) {
        size_t chosen = kWays;
        for (size_t i = 0; i < kWays; ++i)
            if (shares[i] > 0 && (chosen == kWays || ways_[i].due < ways_[chosen].due)) chosen = i;
        // A way that sits out gathers no claim.
        for (Way &way : ways_) way.due = std::max(way.due, ways_[chosen].due);
        share_ = shares[chosen];
        return chosen_ = chosen;
    }

    // For the way that `next` gave last.
    void record(int64_t work, bool has_gained) {
        Way &way = ways_[chosen_];
        way.favour =
            has_gained ? std::min(way.favour * 2, kMaxFavour) : std::max(way.favour * 3 / 4, kMinFavour);
        way.due += work / share_ / way.favour + 1;
    }

  private:
    static constexpr int32_t kMinFavour = 4;
    static constexpr int32_t kMaxFavour = 32;

    struct Way {
        int64_t due = 0;
        int32_t favour = kMinFavour;
    };

    std::array<Way, kWays> ways_{};
    size_t chosen_ = 0;
    int32_t share_ = 1;
};

} // namespace snug::detail
