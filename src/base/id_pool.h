#pragma once

#include "base/buffer.h"

#include <cstring>

namespace snug::detail {

// Objects that are known by number. Number 0 is never handed out. One that is given back keeps all but its
// first four bytes, which link it to the next such.
template <class T> class IdPool {
  public:
    static constexpr size_t kMaxObjects = size_t{1} << 26;

    explicit IdPool(const snug_allocator &allocator) : items_(allocator) {}

    // For so many at once. It grows by doubling.
    [[nodiscard]] bool reserve(size_t count) {
        if (count < items_.size()) return true;
        const size_t in_use = items_.size() == 0 ? 0 : end_;
        if (count >= kMaxObjects || !items_.grow_to(std::max(count + 1, 2 * items_.size()), in_use))
            return false;
        if (in_use == 0) items_[0] = {};
        return true;
    }
    void clear() {
        end_ = 1;
        first_spare_ = count_ = 0;
    }

    size_t count() const { return count_; }
    size_t capacity() const { return items_.size(); }
    bool has_spare(size_t wanted) const { return count_ + wanted < items_.size(); }
    uint32_t id_end() const { return end_; } // no later number has been used

    // There must be a spare one. It is not initialised.
    uint32_t take() {
        ++count_;
        if (first_spare_ == 0) return end_++;
        const uint32_t id = first_spare_;
        std::memcpy(&first_spare_, &items_[id], sizeof first_spare_);
        return id;
    }
    void give_back(uint32_t id) {
        --count_;
        std::memcpy(static_cast<void *>(&items_[id]), &first_spare_, sizeof first_spare_);
        first_spare_ = id;
    }

    T &operator[](uint32_t id) { return items_[id]; }
    const T &operator[](uint32_t id) const { return items_[id]; }

  private:
    Buffer<T> items_;
    uint32_t end_ = 1, first_spare_ = 0, count_ = 0;
};

} // namespace snug::detail
