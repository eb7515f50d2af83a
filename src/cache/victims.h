// The items to evict next. A hit only stores its frame, so no list is kept in order. One pass sorts the
// items, and serves until most of them are gone. In a large cache it takes only a sample, so that no frame
// stalls.
#pragma once

#include "base/sort.h"
#include "cache/policy.h"

namespace snug::detail {

class Victims {
  public:
    explicit Victims(const snug_allocator &allocator) : queue_(allocator) {}

    [[nodiscard]] bool reserve(size_t id_end) {
        return queue_.grow_to(2 * std::min<size_t>(id_end, kMaxSampled));
    }

    // The idlest item, leaving out `skip` of them; 0 if there is none to evict, or none known that far on.
    // Those of the last frame come last.
    EntryId peek(const Policy &policy, size_t skip = 0);

  private:
    static constexpr uint32_t kMaxSampled = 4096;

    void refill(const Policy &policy);

    Buffer<Keyed> queue_; // its second half is the sort's scratch space
    size_t next_ = 0;
    size_t end_ = 0;
    uint32_t filled_at_ = 0;
    uint32_t samples_taken_ = 0;
    bool is_complete_ = false; // another pass in that frame would find no more
    bool was_looping_ = false;
};

} // namespace snug::detail
