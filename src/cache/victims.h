// The items to evict next. A hit only stores its frame, so no list is kept in order. One pass over all items
// sorts them, and serves until most of them are gone.
#pragma once

#include "base/sort.h"
#include "cache/policy.h"

namespace snug::detail {

class Victims {
  public:
    explicit Victims(const snug_allocator &allocator) : queue_(allocator) {}

    [[nodiscard]] bool reserve(size_t node_count) { return queue_.grow_to(2 * node_count); }

    // The idlest item, leaving out `skip` of them; kNoNode if there is none to evict, or none known that far
    // on.
    NodeId peek(const Policy &policy, size_t skip = 0);

  private:
    void refill(const Policy &policy);

    Buffer<Keyed> queue_; // its second half is the sort's scratch space
    size_t next_ = 0;
    size_t end_ = 0;
    uint32_t filled_at_ = 0;
    bool is_complete_ = false; // it listed all that could be evicted then
    bool was_looping_ = false;
};

} // namespace snug::detail
