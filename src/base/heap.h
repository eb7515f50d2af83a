#pragma once

#include <snugpack/snugpack.h>

#include <cstdlib>

namespace snug::detail {

inline bool is_valid(const snug_allocator &allocator) {
    return (allocator.allocate == nullptr) == (allocator.release == nullptr);
}

inline void *heap_allocate(const snug_allocator &allocator, size_t bytes) {
    return allocator.allocate ? allocator.allocate(bytes, allocator.user) : std::malloc(bytes);
}

inline void heap_release(const snug_allocator &allocator, void *block, size_t bytes) {
    if (!allocator.release) {
        std::free(block);
    } else if (block) {
        allocator.release(block, bytes, allocator.user);
    }
}

} // namespace snug::detail
