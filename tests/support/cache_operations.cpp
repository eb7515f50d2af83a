#include "support/failing_heap.h"
#include "support/operations.h"

#include <snugpack/cache.hpp>

namespace snug::test {
namespace {

class CachePlayer {
  public:
    CachePlayer(Choices &choices, FailingHeap &heap)
        : choices_(choices), options_{choices.pick(0, 2),
                                      choices.one_in(3) ? choices.pick(1, 4) : 1,
                                      choices.pick(0, 2),
                                      choices.one_in(3) ? choices.pick(1, 255) * 4 : 0,
                                      [this](const CacheItem &item) { on_evict(item); },
                                      heap.allocator()},
          texture_({choices.pick(8, 72), choices.pick(8, 72)}, 1),
          cache_(texture_.size().w, texture_.size().h, options_) {}

    void step() {
        const auto key = uint64_t(choices_.pick(0, choices_.one_in(2) ? 255 : 15));
        const bool is_held = held_.contains(key);
        switch (const int32_t choice = choices_.pick(0, 31)) {
        case 0:
        case 1:
        case 2:
            require((choice == 0 ? cache_.pin(key) : cache_.unpin(key)) == is_held,
                    "a pin found the wrong key");
            if (is_held) held_[key].pinned = choice == 0;
            break;
        case 3:
            require(cache_.invalidate(key) == is_held, "invalidating found the wrong key");
            held_.erase(key);
            break;
        default: choice < 10 ? next_frame() : get(key);
        }
        check();
    }

  private:
    struct Image {
        Rect rect;
        uint64_t number;
        int32_t last_use;
        bool pinned;
    };

    void on_evict(const CacheItem &item) {
        const Image image = held_.at(item.key);
        require(is_same(image.rect, item.rect) && !image.pinned &&
                    frame_ - image.last_use > options_.frames_in_flight,
                "an item in use was evicted");
        held_.erase(item.key);
        ++expected_.evictions;
    }

    void next_frame() {
        ++frame_;
        uploaded_ = 0;
        std::erase_if(
            drawn_, [&](const Image &image) { return frame_ - image.last_use > options_.frames_in_flight; });
        cache_.next_frame();
    }

    void get(uint64_t key) {
        if (!sizes_.contains(key) || choices_.one_in(24)) sizes_[key] = choices_.size(80);
        const auto [w, h] = sizes_[key];
        const auto was = held_.find(key);
        const bool should_hit = was != held_.end() && was->second.rect.w == w && was->second.rect.h == h;
        const bool pinned = was != held_.end() && was->second.pinned;
        const bool is_over_budget =
            options_.upload_budget > 0 && uploaded_ > 0 && uploaded_ + w * h > options_.upload_budget;
        const Lookup found = cache_.get(key, w, h);
        require((found.answer == SNUG_HIT) == should_hit, "a held key missed, or another one hit");
        require(found.answer == SNUG_HIT || found.answer == SNUG_TOO_LARGE ||
                    (found.answer == SNUG_DEFERRED) == is_over_budget,
                "the budget was not kept");
        const int32_t slack = options_.alignment - 1;
        require(found.answer != SNUG_TOO_LARGE || w + slack > texture_.size().w ||
                    h + slack > texture_.size().h,
                "an image that fits was too large");
        if (found.answer == SNUG_FULL) note_full(key);
        if (found.needs_upload()) upload(key, found.rect, pinned);
        if (!found) return;
        require(found.rect.w == w && found.rect.h == h && is_same(found.rect, held_[key].rect),
                "an answer has the wrong rectangle");
        expected_.hits += uint64_t(found.answer == SNUG_HIT);
        held_[key].last_use = frame_;
        drawn_.push_back(held_[key]);
    }

    void note_full(uint64_t key) {
        const bool any_pinned =
            std::ranges::any_of(held_, [](const auto &entry) { return entry.second.pinned; });
        // Room that is kept for last frame's refusals is in the way too.
        require(any_pinned || !drawn_.empty() || frame_ - last_full_frame_ <= 1,
                "the cache is full of nothing");
        last_full_frame_ = frame_;
        held_.erase(key);
    }

    void upload(uint64_t key, Rect rect, bool pinned) {
        held_.erase(key);
        require(rect.x % options_.alignment == 0 && rect.y % options_.alignment == 0,
                "an item is not aligned");
        for (const auto &[other_key, other] : held_)
            require(are_apart(rect, other.rect, options_.padding), "two items are closer than the padding");
        held_[key] = {rect, ++expected_.uploads, frame_, pinned};
        texture_.fill(rect, 0, expected_.uploads);
        uploaded_ += int64_t{rect.w} * rect.h;
    }

    void check() {
        for (const Image &image : drawn_)
            require(texture_.shows(image.rect, 0, image.number),
                    "pixels that a frame draws were overwritten");
        size_t visited = 0;
        cache_.for_each([&](const CacheItem &item) {
            const Image &image = held_.at(item.key);
            require(texture_.shows(item.rect, 0, image.number), "a held key's pixels were overwritten");
            require(item.pinned == image.pinned && int32_t(item.age) == frame_ - image.last_use,
                    "an item's state is wrong");
            ++visited;
        });
        const CacheStats stats = cache_.stats();
        require(visited == held_.size() && stats.item_count == visited, "a key vanished unannounced");
        require(stats.hits == expected_.hits && stats.uploads == expected_.uploads &&
                    stats.evictions == expected_.evictions,
                "the statistics are wrong");
    }

    Choices &choices_;
    CacheOptions options_;
    Texture texture_;
    Cache cache_;
    std::map<uint64_t, Size> sizes_;
    std::map<uint64_t, Image> held_;
    std::vector<Image> drawn_; // by the frames in flight
    CacheStats expected_{};
    int32_t frame_ = 0;
    int32_t last_full_frame_ = -2;
    int64_t uploaded_ = 0;
};

} // namespace

void play_cache_operations(std::span<const uint8_t> bytes) {
    Choices choices(bytes);
    FailingHeap heap;
    for (CachePlayer player(choices, heap); choices.are_left();) player.step();
    require(heap.live.empty(), "memory leaked");
}

} // namespace snug::test
