#include "cache/history.h"

#include <bit>

namespace snug::detail {
namespace {

constexpr int32_t kEnoughEvidence = 32;
constexpr int32_t kMaxEvidence = 64;
constexpr int32_t kMissesRemembered = 128;

} // namespace

bool History::grow(size_t size) {
    if (!ghosts_.grow_to(std::bit_ceil(size), 0)) return false;
    std::ranges::fill(ghosts_.span(), Ghost{});
    return true;
}

void History::record_eviction(const Entry &entry, uint32_t frame) {
    slot_for(entry.key) = {tag_of(entry.key), entry.last_use, frame - entry.last_use, entry.visits};
}

uint16_t History::record_miss(uint64_t key, uint32_t frame) {
    const Ghost &ghost = slot_for(key);
    const bool came_back = ghost.tag == tag_of(key);
    const uint32_t absence = frame - ghost.last_use;
    near_misses_ +=
        (kAllMisses * int32_t(came_back & (absence / 2 <= ghost.age)) - near_misses_) / kMissesRemembered;
    // While a loop plays, young keys are evicted on purpose, so their age says nothing.
    const bool was_nearly_kept = came_back && (is_looping_ || absence / 4 <= ghost.age);
    const bool is_steady =
        was_nearly_kept && std::max(absence, period_) - std::min(absence, period_) <= period_ / 16;
    evidence_ = std::clamp(evidence_ + (is_steady ? 1 : -2), 0, kMaxEvidence);
    if (evidence_ == 0 && came_back) period_ = absence;
    is_looping_ = evidence_ >= kEnoughEvidence || (is_looping_ && evidence_ > 0);
    return came_back ? uint16_t(ghost.visits + 1) : uint16_t{0};
}

} // namespace snug::detail
