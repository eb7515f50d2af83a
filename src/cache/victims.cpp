#include "cache/victims.h"

#include <bit>

namespace snug::detail {
namespace {

// A float's upper bits keep the order, to one part in 256, in two bytes for the sort.
uint64_t rough(uint32_t idleness) { return std::bit_cast<uint32_t>(float(int32_t(idleness))) >> 15; }

} // namespace

void Victims::refill(const Policy &policy) {
    const uint32_t stride = policy.entries.id_end() / kMaxSampled + 1;
    size_t count = 0, in_scene = 0;
    for (EntryId id = 1 + samples_taken_++ % stride; id < policy.entries.id_end(); id += stride) {
        const Entry &entry = policy.entries[id];
        const bool is_evictable = policy.is_evictable(entry);
        queue_[count] = {policy.is_in_scene(entry) ? 0 : rough(policy.idleness(entry)) + 1, id};
        count += size_t(is_evictable);
        in_scene += size_t(is_evictable & policy.is_in_scene(entry));
    }
    sort_falling(queue_.span().first(count), queue_.span().subspan(count));
    next_ = 0;
    // Only the oldest of a sample are sure to be among the oldest of all.
    end_ = std::min(count, (stride == 1 ? count * 3 / 4 : (count - in_scene) / 4) + 4);
    is_complete_ = stride == 1 ? end_ == count : count == 0;
    filled_at_ = policy.frame;
    was_looping_ = policy.loop_period != 0;
}

EntryId Victims::peek(const Policy &policy, size_t skip) {
    // Not if it was used or replaced since.
    const auto is_valid = [&](const Keyed &victim) {
        const Entry &entry = policy.entries[victim.index];
        return policy.is_evictable(entry) && policy.frame - entry.last_use > policy.frame - filled_at_;
    };
    // In a loop the idlest are the newest, so the list dates quickly.
    const bool is_looping = policy.loop_period != 0;
    if (is_looping != was_looping_ || (is_looping && policy.frame - filled_at_ > policy.loop_period / 4))
        refill(policy);
    while (next_ < end_ && !is_valid(queue_[next_])) ++next_;
    if (next_ == end_ && !(is_complete_ && filled_at_ == policy.frame)) refill(policy);
    for (size_t i = next_ + skip; i < end_; ++i)
        if (is_valid(queue_[i])) return queue_[i].index;
    return 0;
}

} // namespace snug::detail
