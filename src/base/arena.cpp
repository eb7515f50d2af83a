#include "base/arena.h"

#include "base/heap.h"

#include <new>
#include <utility>

// Under AddressSanitizer each array is a heap block of its own, so that an overrun is caught.
#if defined(__SANITIZE_ADDRESS__)
#define SNUG_SEPARATE_ARRAYS 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SNUG_SEPARATE_ARRAYS 1
#endif
#endif

namespace snug::detail {
namespace {

#ifdef SNUG_SEPARATE_ARRAYS
constexpr size_t kUsualChunkBytes = 0;
#else
constexpr size_t kUsualChunkBytes = size_t{120} << 10; // below the size from which glibc maps fresh pages
#endif

// Chunks are rare, so a spin is enough to keep threads out of the caller's allocator.
class SpinGuard {
  public:
    explicit SpinGuard(std::atomic_flag &flag) : flag_(flag) {
        while (flag_.test_and_set(std::memory_order_acquire)) {
        }
    }
    SpinGuard(const SpinGuard &) = delete;
    SpinGuard &operator=(const SpinGuard &) = delete;
    ~SpinGuard() { flag_.clear(std::memory_order_release); }

  private:
    std::atomic_flag &flag_;
};

} // namespace

void *Memory::allocate(size_t bytes) {
    const SpinGuard guard(busy_);
    void *block = failed() ? nullptr : heap_allocate(allocator_, bytes);
    if (!block) failed_ = true;
    return block;
}

void Memory::release(void *block, size_t bytes) {
    const SpinGuard guard(busy_);
    heap_release(allocator_, block, bytes);
}

struct alignas(8) Arena::Chunk {
    Chunk *previous;
    size_t bytes;
};

Arena::~Arena() {
    rewind(nullptr, 0);
    while (Chunk *spare = spares_) {
        spares_ = spare->previous;
        memory_.release(spare, sizeof(Chunk) + spare->bytes);
    }
}

void *Arena::take_bytes(size_t bytes) {
    bytes = (bytes + kAlignment - 1) & ~(kAlignment - 1);
    if ((!chunk_ || bytes > chunk_->bytes - used_) && !add_chunk(bytes)) return nullptr;
    return reinterpret_cast<std::byte *>(chunk_ + 1) + std::exchange(used_, used_ + bytes);
}

bool Arena::add_chunk(size_t bytes) {
    bytes = std::max(bytes, kUsualChunkBytes);
    void *block = bytes == kUsualChunkBytes && spares_ ? std::exchange(spares_, spares_->previous)
                                                       : memory_.allocate(sizeof(Chunk) + bytes);
    if (!block) return false;
    chunk_ = new (block) Chunk{chunk_, bytes};
    used_ = 0;
    return true;
}

void Arena::rewind(Chunk *chunk, size_t used) {
    while (chunk_ != chunk) {
        Chunk *done = std::exchange(chunk_, chunk_->previous);
        if (done->bytes == kUsualChunkBytes) {
            done->previous = std::exchange(spares_, done);
        } else {
            memory_.release(done, sizeof(Chunk) + done->bytes);
        }
    }
    used_ = used;
}

} // namespace snug::detail
