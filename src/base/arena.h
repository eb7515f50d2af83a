// Stack-like scratch memory. The core has no exceptions, so a failed allocation returns an empty span and
// sets a flag: take all the arrays that a step needs, then check failed() once before touching them.
#pragma once

#include <snugpack/snugpack.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <span>
#include <type_traits>

namespace snug::detail {

// What the arenas of one call share, across threads.
class Memory {
  public:
    explicit Memory(const snug_allocator &allocator) : allocator_(allocator) {}

    void *allocate(size_t bytes);
    void release(void *block, size_t bytes);
    bool failed() const { return failed_.load(std::memory_order_relaxed); }

  private:
    snug_allocator allocator_;
    std::atomic_flag busy_;
    std::atomic<bool> failed_ = false;
};

class Arena {
    struct Chunk;

  public:
    explicit Arena(Memory &memory) : memory_(memory) {}
    Arena(const Arena &) = delete;
    Arena &operator=(const Arena &) = delete;
    ~Arena();

    // The elements are not initialised.
    template <class T> std::span<T> take(size_t count) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
        void *block = take_bytes(count * sizeof(T)); // NOLINT(bugprone-sizeof-expression): T may be a pointer
        return block ? std::span(static_cast<T *>(block), count) : std::span<T>();
    }

    template <class T> std::span<T> take(size_t count, const T &value) {
        const std::span<T> array = take<T>(count);
        std::ranges::fill(array, value);
        return array;
    }

    bool failed() const { return memory_.failed(); }
    Memory &memory() const { return memory_; }

    // Gives back, when it ends, all that was taken during its life.
    class Scope {
      public:
        explicit Scope(Arena &arena) : arena_(arena), chunk_(arena.chunk_), used_(arena.used_) {}
        Scope(const Scope &) = delete;
        Scope &operator=(const Scope &) = delete;
        ~Scope() { arena_.rewind(chunk_, used_); }

      private:
        Arena &arena_;
        Chunk *chunk_;
        size_t used_;
    };

  private:
    static constexpr size_t kAlignment = 8;

    void *take_bytes(size_t bytes);
    bool add_chunk(size_t bytes);
    void rewind(Chunk *chunk, size_t used);

    Memory &memory_;
    Chunk *chunk_ = nullptr;
    Chunk *spares_ = nullptr; // chunks of the usual size, kept so that a loop of scopes stays off the heap
    size_t used_ = 0;
};

// A list of fixed capacity in an arena. Copies share their elements.
template <class T> class List {
  public:
    List() = default;
    explicit List(std::span<T> room) : room_(room) {}
    List(Arena &arena, size_t capacity) : room_(arena.take<T>(capacity)) {}

    void push(const T &value) { room_[size_++] = value; }
    void append(std::span<const T> values) {
        std::ranges::copy(values, end());
        size_ += values.size();
    }
    void truncate(size_t size) { size_ = size; }
    void clear() { size_ = 0; }

    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == room_.size(); }
    T &operator[](size_t index) const { return room_[index]; }
    T &back() const { return room_[size_ - 1]; }
    T *begin() const { return room_.data(); }
    T *end() const { return room_.data() + size_; }
    std::span<T> span() const { return room_.first(size_); }

  private:
    std::span<T> room_;
    size_t size_ = 0;
};

} // namespace snug::detail
