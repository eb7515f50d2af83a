#pragma once

#include "base/heap.h"

#include <algorithm>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace snug::detail {

// An array on the caller's heap, for objects that outlive a call. New elements are not initialised.
template <class T> class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

  public:
    explicit Buffer(const snug_allocator &allocator) : allocator_(allocator) {}
    Buffer(Buffer &&other) noexcept : allocator_(other.allocator_), items_(std::exchange(other.items_, {})) {}
    Buffer &operator=(Buffer &&other) noexcept {
        std::swap(allocator_, other.allocator_);
        std::swap(items_, other.items_);
        return *this;
    }
    Buffer(const Buffer &) = delete;
    Buffer &operator=(const Buffer &) = delete;
    ~Buffer() { heap_release(allocator_, items_.data(), items_.size_bytes()); }

    // Keeps the elements, or the first `kept`. False, and unchanged, if memory runs out.
    [[nodiscard]] bool grow_to(size_t size, size_t kept = SIZE_MAX) {
        if (size <= items_.size()) return true;
        T *larger = size > SIZE_MAX / sizeof(T)
                        ? nullptr
                        : static_cast<T *>(heap_allocate(allocator_, size * sizeof(T)));
        if (!larger) return false;
        std::copy_n(items_.data(), std::min(kept, items_.size()), larger);
        heap_release(allocator_, items_.data(), items_.size_bytes());
        items_ = {larger, size};
        return true;
    }

    size_t size() const { return items_.size(); }
    T &operator[](size_t index) { return items_[index]; }
    const T &operator[](size_t index) const { return items_[index]; }
    std::span<T> span() { return items_; }
    const snug_allocator &allocator() const { return allocator_; }

  private:
    snug_allocator allocator_;
    std::span<T> items_;
};

// Null if memory runs out.
template <class T, class... Args> T *heap_new(const snug_allocator &allocator, Args &&...args) {
    void *block = heap_allocate(allocator, sizeof(T));
    return block ? new (block) T(std::forward<Args>(args)...) : nullptr;
}

// The allocator is copied, since it may live in the object.
template <class T> void heap_delete(snug_allocator allocator, T *object) {
    object->~T();
    heap_release(allocator, object, sizeof(T));
}

struct HeapDeleter {
    snug_allocator allocator;
    template <class T> void operator()(T *object) const { heap_delete(allocator, object); }
};
template <class T> using Owned = std::unique_ptr<T, HeapDeleter>;

// For a class that is made from an allocator. Null if memory runs out.
template <class T> Owned<T> make_owned(const snug_allocator &allocator) {
    return {heap_new<T>(allocator, allocator), {allocator}};
}

} // namespace snug::detail
