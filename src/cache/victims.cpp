#include "cache/victims.h"

#include <bit>

namespace snug::detail {
namespace {

// A float's upper bits keep the order, to one part in 256, in two bytes for the sort.
uint64_t rough(uint32_t idleness) { return std::bit_cast<uint32_t>(float(int32_t(idleness))) >> 15; }

} // namespace

void Victims::refill(const Policy &policy) {
    size_t count = 0;
    for (NodeId id = 1; id < policy.space.id_end(); ++id) {
        queue_[count].index = id;
        count += size_t(policy.space[id].kind == NodeKind::kItem);
    }
    const std::span<const Keyed> items = queue_.span().first(count);
    count = 0;
    for (const Keyed &item : items) {
        const Entry &entry = policy.entries[item.index];
        queue_[count] = {rough(policy.idleness(entry)), item.index};
        count += size_t(policy.is_evictable(entry));
    }
    sort_falling(queue_.span().first(count), queue_.span().subspan(count));
    next_ = 0;
    end_ = std::min(count, count * 3 / 4 + 4);
    is_complete_ = end_ == count;
    filled_at_ = policy.frame;
    was_looping_ = policy.loop_period != 0;
}

NodeId Victims::peek(const Policy &policy, size_t skip) {
    // Not if it was used or replaced since.
    const auto is_valid = [&](const Keyed &victim) {
        const Entry &entry = policy.entries[victim.index];
        return policy.space[victim.index].kind == NodeKind::kItem && policy.is_evictable(entry) &&
               policy.frame - entry.last_use > policy.frame - filled_at_;
    };
    // In a loop the idlest are the newest, so the list dates quickly.
    const bool is_looping = policy.loop_period != 0;
    if (is_looping != was_looping_ || (is_looping && policy.frame - filled_at_ > policy.loop_period / 4))
        refill(policy);
    while (next_ < end_ && !is_valid(queue_[next_])) ++next_;
    if (next_ == end_ && !(is_complete_ && filled_at_ == policy.frame)) refill(policy);
    for (size_t i = next_ + skip; i < end_; ++i)
        if (is_valid(queue_[i])) return queue_[i].index;
    return kNoNode;
}

} // namespace snug::detail
