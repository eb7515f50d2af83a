#include "support/failing_heap.h"
#include "support/operations.h"

#include <snugpack/cache.hpp>

#include <set>

namespace snug::test {
namespace {

class CachePlayer {
  public:
    CachePlayer(Choices &choices, FailingHeap &heap)
        : choices_(choices), heap_(heap), options_{choices.pick(0, 2),
                                                   choices.one_in(3) ? choices.pick(1, 4) : 1,
                                                   choices.pick(0, 2),
                                                   choices.one_in(3) ? choices.pick(1, 255) * 4 : 0,
                                                   [this](const CacheItem &item) { on_evict(item); },
                                                   heap.allocator(),
                                                   choices.one_in(4) ? 2 : 1},
          texture_({choices.pick(8, 72), choices.pick(8, 72)}, options_.layers),
          cache_(texture_.size().w, texture_.size().h, options_) {}

    void step() {
        heap_.failing_call = choices_.one_in(8) ? heap_.calls + size_t(choices_.pick(0, 6)) : SIZE_MAX;
        const uint64_t key = any_key();
        switch (const int32_t choice = choices_.pick(0, 63)) {
        case 0:
        case 1:
        case 2:
        case 3: set_pinned(key, choice == 0); break;
        case 4:
        case 5: invalidate(key); break;
        case 6: set_value(key); break;
        case 7: rare_call(); break;
        case 8:
        case 9: get_all(); break;
        case 10:
        case 11:
        case 12: draw_scene_again(); break;
        default: choice < 20 ? next_frame() : void(get(key, size_for(key)));
        }
        check();
    }

  private:
    struct Image {
        Rect rect;
        int32_t layer;
        uint64_t number;
        int32_t last_use;
    };

    uint64_t any_key() { return uint64_t(choices_.pick(0, choices_.one_in(2) ? 255 : 15)); }
    Size size_for(uint64_t key) {
        if (!sizes_.contains(key) || choices_.one_in(24)) sizes_[key] = choices_.size(80);
        return sizes_[key];
    }
    bool holds(uint64_t key, Size size) const {
        const auto found = held_.find(key);
        return found != held_.end() && found->second.rect.w == size.w && found->second.rect.h == size.h;
    }
    void forget(uint64_t key) {
        held_.erase(key);
        pinned_.erase(key);
        values_.erase(key);
    }

    void on_evict(const CacheItem &item) {
        const Image image = held_.at(item.key);
        require(is_same(image.rect, item.rect) && !pinned_.contains(item.key) &&
                    frame_ - image.last_use > options_.frames_in_flight,
                "an item in use was evicted");
        require(cache_.value(item.key) == values_[item.key], "an evicted key's value is gone too soon");
        forget(item.key);
        ++expected_.evictions;
    }

    void set_pinned(uint64_t key, bool pinned) {
        const bool is_known = held_.contains(key) || pinned_.contains(key);
        require((pinned ? cache_.pin(key) : cache_.unpin(key)) == is_known, "a pin found the wrong key");
        if (is_known && pinned) pinned_.insert(key);
        if (!pinned) pinned_.erase(key);
    }

    void invalidate(uint64_t key) {
        const bool is_known = held_.contains(key) || pinned_.contains(key);
        require(cache_.invalidate(key) == is_known, "invalidating found the wrong key");
        forget(key);
    }

    void set_value(uint64_t key) {
        require(cache_.set_value(key, key + 1) == held_.contains(key), "a value found the wrong key");
        if (held_.contains(key)) values_[key] = key + 1;
    }

    void rare_call() {
        switch (choices_.pick(0, 3)) {
        case 0: return clear();
        case 1: return grow();
        default: return settle();
        }
    }

    void clear() {
        cache_.clear();
        held_.clear();
        pinned_.clear();
        values_.clear();
    }

    void grow() {
        const Size old = texture_.size();
        Texture larger({std::min(old.w + choices_.pick(0, 9), 96), std::min(old.h + choices_.pick(0, 9), 96)},
                       std::max(texture_.layers(), choices_.one_in(4) ? 3 : 1));
        if (cache_.grow(larger.size().w, larger.size().h, larger.layers()) != SNUG_OK)
            return require(heap_.calls > heap_.failing_call, "growing failed");
        for (int32_t layer = 0; layer < texture_.layers(); ++layer)
            larger.copy(texture_, {0, 0, old.w, old.h}, layer, {0, 0, old.w, old.h}, layer);
        texture_ = larger;
    }

    void next_frame() {
        const std::span<const DirtyRect> dirty = cache_.dirty(choices_.pick(0, 255));
        for (const Image &image : uploads_)
            require(std::ranges::any_of(dirty,
                                        [&](const DirtyRect &cover) {
                                            return cover.layer == image.layer &&
                                                   contains(cover.rect, image.rect);
                                        }),
                    "an upload is in no dirty rectangle");
        require(dirty.size() <= uploads_.size(), "there are more dirty rectangles than uploads");
        ++frame_;
        uploads_.clear();
        last_scene_ = std::exchange(scene_, {});
        std::erase_if(
            drawn_, [&](const Image &image) { return frame_ - image.last_use > options_.frames_in_flight; });
        cache_.next_frame();
    }

    void draw_scene_again() {
        next_frame();
        for (const uint64_t key : last_scene_)
            if (!choices_.one_in(16)) get(key, sizes_[key]);
    }

    // Liveness: a still scene that the packer fits ends in hits.
    void settle() {
        heap_.failing_call = SIZE_MAX;
        while (!pinned_.empty()) set_pinned(*pinned_.begin(), false);
        const int32_t block = options_.alignment;
        const auto blocks = [&](int32_t side, int32_t more) {
            return (side + options_.padding + more) / block;
        };
        const Size room{blocks(texture_.size().w, 0), blocks(texture_.size().h, 0)};
        std::vector<uint64_t> keys;
        std::vector<Size> sizes;
        for (uint64_t key = 0, tries = uint64_t(choices_.pick(1, 40)); key < tries; ++key) {
            if (choices_.one_in(2))
                sizes_[key] = {choices_.pick(1, texture_.size().w / 2),
                               choices_.pick(1, texture_.size().h / 2)};
            const Size size = size_for(key);
            sizes.push_back({blocks(size.w, block - 1), blocks(size.h, block - 1)});
            keys.push_back(key);
            const Layout layout = pack(sizes, {.effort = Effort::kFast, .width = room.w, .height = room.h});
            if (layout && std::ssize(layout.pages()) <= texture_.layers()) continue;
            sizes.pop_back();
            keys.pop_back();
        }
        // With a budget, each image may need frames of its own, and again if it must move.
        const size_t most_frames = 30 + (options_.upload_budget > 0 ? 12 * keys.size() : 0);
        for (size_t frames = 0, hits = 0, quiet = 0; quiet < 3; ++frames, hits = 0) {
            require(frames < most_frames, "a scene that fits does not settle");
            next_frame();
            for (const uint64_t key : keys) hits += size_t(get(key, sizes_[key]) == SNUG_HIT);
            quiet = hits == keys.size() ? quiet + 1 : 0;
        }
    }

    snug_lookup get(uint64_t key, Size size) {
        const Lookup found = cache_.get(key, size.w, size.h);
        note({key, size.w, size.h, found.answer, found.rect, found.layer});
        return found.answer;
    }

    void get_all() {
        std::map<uint64_t, Size> wanted;
        for (int32_t left = choices_.pick(0, 12); left > 0; --left) wanted.emplace(any_key(), Size{});
        std::vector<CacheRequest> requests;
        for (auto &[key, size] : wanted) {
            // Evictions are heard of before the answers are seen, so no held key may change its size here.
            size = held_.contains(key) ? sizes_[key] = {held_[key].rect.w, held_[key].rect.h} : size_for(key);
            requests.push_back({key, size.w, size.h, SNUG_HIT, {}, 0});
        }
        cache_.get_all(requests);
        for (const CacheRequest &request : requests)
            if (request.answer == SNUG_MISS && held_.contains(request.key))
                moved_from_[request.key] = held_.extract(request.key).mapped();
        for (const CacheRequest &request : requests) note(request);
        moved_from_.clear();
    }

    void note(const CacheRequest &request) {
        const auto [key, w, h, answer, rect, layer] = request;
        scene_.insert(key);
        const int32_t slack = options_.alignment - 1;
        require(answer != SNUG_TOO_LARGE || w + slack > texture_.size().w || h + slack > texture_.size().h,
                "an image that fits was too large");
        require(answer != SNUG_DEFERRED || options_.upload_budget > 0,
                "an image was deferred without a budget");
        require(answer != SNUG_HIT || holds(key, {w, h}), "a key hit that is not held");
        const bool is_fixed = holds(key, {w, h}) && (pinned_.contains(key) || held_[key].last_use == frame_);
        require(answer == SNUG_HIT || !is_fixed, "a key moved that is pinned, or within a frame");
        if (answer == SNUG_FULL && held_.contains(key) && !holds(key, {w, h}) && !cache_.peek(key))
            held_.erase(key);
        if (answer == SNUG_MISS) upload(key, rect, layer);
        if (answer != SNUG_HIT && answer != SNUG_MISS) return;
        require(rect.w == w && rect.h == h && is_same(rect, held_[key].rect) && layer == held_[key].layer,
                "an answer has the wrong rectangle");
        expected_.hits += uint64_t(answer == SNUG_HIT);
        held_[key].last_use = frame_;
        drawn_.push_back(held_[key]);
    }

    void upload(uint64_t key, Rect rect, int32_t layer) {
        // A key that waited at a new size may have been forgotten, and its value with it.
        if (!held_.contains(key) && !moved_from_.contains(key) && !pinned_.contains(key) &&
            cache_.value(key) == 0)
            values_.erase(key);
        held_.erase(key);
        require(rect.x % options_.alignment == 0 && rect.y % options_.alignment == 0,
                "an item is not aligned");
        for (const auto &[other_key, other] : held_)
            require(other.layer != layer || are_apart(rect, other.rect, options_.padding),
                    "two items are closer than the padding");
        uploads_.push_back(held_[key] = {rect, layer, ++expected_.uploads, frame_});
        texture_.fill(rect, layer, expected_.uploads);
        int64_t pixels = 0;
        for (const Image &image : uploads_) pixels += int64_t{image.rect.w} * image.rect.h;
        require(options_.upload_budget == 0 || uploads_.size() == 1 || pixels <= options_.upload_budget,
                "the budget was not kept");
    }

    void check() {
        for (const Image &image : drawn_)
            require(texture_.shows(image.rect, image.layer, image.number),
                    "pixels that a frame draws were overwritten");
        size_t visited = 0;
        cache_.for_each([&](const CacheItem &item) {
            const Image &image = held_.at(item.key);
            require(texture_.shows(item.rect, item.layer, image.number),
                    "a held key's pixels were overwritten");
            require(item.pinned == pinned_.contains(item.key) &&
                        int32_t(item.age) == frame_ - image.last_use &&
                        cache_.value(item.key) == values_[item.key] &&
                        is_same(cache_.peek(item.key).value().rect, item.rect),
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
    FailingHeap &heap_;
    CacheOptions options_;
    Texture texture_;
    Cache cache_;
    std::map<uint64_t, Size> sizes_;
    std::map<uint64_t, Image> held_, moved_from_;
    std::map<uint64_t, uint64_t> values_;
    std::set<uint64_t> pinned_, scene_, last_scene_;
    std::vector<Image> drawn_;   // by the frames in flight
    std::vector<Image> uploads_; // of this frame
    CacheStats expected_{};
    int32_t frame_ = 0;
};

} // namespace

void play_cache_operations(std::span<const uint8_t> bytes) {
    Choices choices(bytes);
    FailingHeap heap;
    for (CachePlayer player(choices, heap); choices.are_left();) player.step();
    require(heap.live.empty(), "memory leaked");
}

} // namespace snug::test
