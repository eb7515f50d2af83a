// Tells when the cache's space should be thorough: when a frame draws much of the texture, so that every hole
// counts, and when more holes have come at once than its table can keep.
#pragma once

#include "cache/entries.h"

namespace snug::detail {

class Pressure {
  public:
    bool is_high() const { return was_crowded_ || covers(uploaded_, kCrowded) || holes_ > kFewHoles; }

    void note_upload(int64_t area) {
        uploaded_ += area;
        unfilled_ = std::max<int64_t>(unfilled_ - area, 0);
        holes_ = unfilled_ > 0 ? holes_ : 0;
    }
    // Eviction frees room as it is needed. Any number of other holes may come at once.
    void note_holes(int64_t area, int count) {
        unfilled_ = std::min(unfilled_ + area, capacity_);
        holes_ = std::min(holes_, kFewHoles) + count;
    }
    void note_growth(int64_t capacity, int holes) {
        note_holes(capacity - std::exchange(capacity_, capacity), holes);
    }
    // Pins and frames in flight can crowd a texture too.
    void note_long_search() { note_holes(capacity_ / 4, kFewHoles + 1); }
    // `answers` counts the frame's hits and uploads.
    void end_frame(uint32_t frame, uint64_t answers, const Entries &entries);

  private:
    static constexpr int64_t kCrowded = 50; // percent of the texture that a frame draws
    static constexpr int kFewHoles = 16;

    bool covers(int64_t area, int64_t percent) const { return 100 * area > percent * capacity_; }

    int64_t capacity_ = 0;
    int64_t uploaded_ = 0;    // in this frame
    bool was_crowded_ = true; // the first scene may be of any size
    int64_t unfilled_ = 0;    // the holes' area, less what has come since
    int holes_ = 0;
};

} // namespace snug::detail
