#include "support/failing_heap.h"
#include "support/operations.h"

#include <snugpack/atlas.hpp>

namespace snug::test {
namespace {

class AtlasPlayer {
  public:
    AtlasPlayer(Choices &choices, FailingHeap &heap)
        : choices_(choices),
          heap_(heap), options_{choices.pick(0, 2), choices.one_in(3) ? choices.pick(1, 4) : 1,
                                choices.one_in(3),  choices.pick(1, 2),
                                heap.allocator(),   choices.one_in(2)},
          texture_({choices.pick(8, 72), choices.pick(8, 72)}, options_.layers),
          atlas_(texture_.size().w, texture_.size().h, options_) {}

    void step() {
        heap_.failing_call = choices_.one_in(6) ? heap_.calls + size_t(choices_.pick(0, 20)) : SIZE_MAX;
        switch (const int32_t choice = choices_.pick(0, 63)) {
        case 0: grow(); break;
        case 1: adopt(); break;
        case 2: repack(); break;
        case 6:
        case 7: make_room(); break;
        case 3:
        case 4: defragment(); break;
        case 5: choices_.one_in(3) ? reset() : empty_and_fill_whole(); break;
        default: choice < 42 ? add(choices_.size(48)) : remove();
        }
        check();
    }

  private:
    bool ran_out_of_memory() const { return heap_.calls > heap_.failing_call; }
    bool succeeded(snug_status status) const {
        require(status == (ran_out_of_memory() ? SNUG_ERROR_OUT_OF_MEMORY : SNUG_OK),
                "a call gave the wrong status");
        return status == SNUG_OK;
    }

    void note(const AtlasItem &item, Size size) {
        require(item.rect.w == (item.rotated ? size.h : size.w) &&
                    item.rect.h == (item.rotated ? size.w : size.h),
                "an item has another size");
        require(items_.emplace(item.handle, item).second && std::ranges::count(gone_, item.handle) == 0,
                "a handle was used before");
        texture_.fill(item.rect, item.layer, item.handle);
    }

    void add(Size size) {
        const std::optional<AtlasItem> item = atlas_.add(size.w, size.h);
        require(!item || !item->rotated || options_.rotate, "an item was rotated");
        if (item) note(*item, size);
        require(item || !is_exact_ || ran_out_of_memory() || !has_room_for(size),
                "an item was refused for which there is room");
    }

    // Any place can slide up and left until it meets an edge or an item.
    bool has_room_for(Size size) const {
        const int32_t block = options_.alignment;
        const auto room = [&](int32_t side) { return (side + options_.padding + block - 1) / block * block; };
        std::vector<int32_t> lefts{0}, tops{0};
        for (const auto &[handle, item] : items_) {
            lefts.push_back(item.rect.x + room(item.rect.w));
            tops.push_back(item.rect.y + room(item.rect.h));
        }
        const auto is_free = [&](Rect rect, int32_t layer) {
            return contains(
                       {0, 0, texture_.size().w + options_.padding, texture_.size().h + options_.padding},
                       rect) &&
                   std::ranges::all_of(items_, [&](const auto &entry) {
                       const Rect other = entry.second.rect;
                       return entry.second.layer != layer ||
                              are_apart(rect, {other.x, other.y, room(other.w), room(other.h)}, 0);
                   });
        };
        for (int32_t layer = 0; layer < texture_.layers(); ++layer)
            for (const int32_t x : lefts)
                for (const int32_t y : tops)
                    if (is_free({x, y, room(size.w), room(size.h)}, layer)) return true;
        return false;
    }

    void remove() {
        if (items_.empty()) return;
        const Handle handle = std::next(items_.begin(), choices_.pick(0, int32_t(items_.size()) - 1))->first;
        require(!atlas_.remove(handle ^ uint64_t{1} << choices_.pick(0, 63)),
                "a made-up handle was accepted");
        require(atlas_.remove(handle) && !atlas_.remove(handle), "a handle was not accepted exactly once");
        items_.erase(handle);
        gone_.push_back(handle);
    }

    void forget_all() {
        for (const auto &[handle, item] : items_) gone_.push_back(handle);
        items_.clear();
    }

    void reset() {
        texture_ = Texture({choices_.pick(8, 72), choices_.pick(8, 72)}, texture_.layers());
        atlas_.reset(texture_.size().w, texture_.size().h);
        forget_all();
        is_exact_ = false;
    }

    void empty_and_fill_whole() {
        heap_.failing_call = SIZE_MAX;
        while (!items_.empty()) remove();
        const auto most = [&](int32_t side) {
            return (side + options_.padding) / options_.alignment * options_.alignment - options_.padding;
        };
        for (int32_t layer = 0; layer < texture_.layers(); ++layer)
            add({most(texture_.size().w), most(texture_.size().h)});
        require(items_.size() == size_t(texture_.layers()), "an emptied atlas is not as good as new");
        while (!items_.empty()) remove();
    }

    void grow() {
        const Size old = texture_.size();
        Texture larger(
            {std::min(old.w + choices_.pick(0, 20), 128), std::min(old.h + choices_.pick(0, 20), 128)},
            std::max(texture_.layers(), choices_.pick(1, 3)));
        if (!succeeded(atlas_.grow(larger.size().w, larger.size().h, larger.layers()))) return;
        for (int32_t layer = 0; layer < texture_.layers(); ++layer)
            larger.copy(texture_, {0, 0, old.w, old.h}, layer, {0, 0, old.w, old.h}, layer);
        texture_ = larger;
        is_exact_ = true;
    }

    void adopt() {
        const int32_t block = options_.alignment;
        const int32_t padding = options_.padding;
        std::vector<Size> sizes(size_t(choices_.pick(0, 40)));
        for (Size &size : sizes)
            size = {block * choices_.pick(1, 8 / block), block * choices_.pick(1, 8 / block)};
        const Size room{texture_.size().w / block * block - (block > 1 ? block : 0),
                        texture_.size().h / block * block - (block > 1 ? block : 0)};
        const Layout layout = pack(sizes, {.effort = Effort::kFast,
                                           .rotate = true,
                                           .max_width = room.w,
                                           .max_height = room.h,
                                           .max_pages = texture_.layers(),
                                           .gap = (padding + block - 1) / block * block});
        std::vector<Handle> handles(sizes.size());
        if (!layout || !succeeded(atlas_.adopt(sizes, layout, handles))) return;
        is_exact_ = true;
        forget_all();
        for (size_t i = 0; i < sizes.size(); ++i) {
            const std::optional<AtlasItem> item = atlas_.get(handles[i]);
            require(item ? item->rect.x == layout[i].x && item->rect.y == layout[i].y &&
                               item->layer == layout[i].page
                         : layout[i].page < 0,
                    "an adopted item is not at its place");
            if (item) note(*item, sizes[i]);
        }
    }

    void commit(const std::vector<Move> &moves) {
        require(atlas_.commit() == SNUG_OK && atlas_.commit() == SNUG_ERROR_NO_PLAN,
                "a plan was not committed exactly once");
        for (const Move &move : moves) {
            if (!items_.contains(move.handle)) continue;
            items_[move.handle].rect = move.to;
            items_[move.handle].layer = move.to_layer;
        }
    }

    void repack() {
        const Size room_for = choices_.one_in(2) ? choices_.size(48) : Size{};
        const Plan plan = atlas_.plan_repack({.max_width = choices_.pick(0, 128),
                                              .max_height = choices_.pick(0, 128),
                                              .max_layers = choices_.pick(0, 3),
                                              .room_for = room_for});
        if (plan.status == SNUG_ERROR_NO_ROOM || !succeeded(plan.status)) return;
        heap_.failing_call = SIZE_MAX;
        check();
        if (choices_.one_in(5)) return atlas_.drop_plan();
        if (choices_.one_in(5) && !items_.empty()) {
            remove();
            return require(atlas_.commit() == SNUG_ERROR_NO_PLAN, "a plan that is out of date was committed");
        }
        Texture fresh({plan.width, plan.height}, plan.layers);
        for (const Move &move : plan.moves)
            fresh.copy(texture_, move.from, move.from_layer, move.to, move.to_layer);
        texture_ = fresh;
        commit({plan.moves.begin(), plan.moves.end()});
        const size_t before = items_.size();
        if (room_for.w > 0) add(room_for);
        require(room_for.w == 0 || items_.size() > before, "a repack left no room for the next item");
    }

    void defragment() {
        int64_t pixels_left = choices_.pick(0, 255) * 8;
        const Plan plan = atlas_.plan_defragment(pixels_left);
        if (!plan) return require(ran_out_of_memory(), "defragmenting failed");
        const std::vector<Move> moves(plan.moves.begin(), plan.moves.end());
        // Backwards, since any order must do.
        for (size_t i = moves.size(); i-- > 0;) {
            const Move *move = &moves[i];
            texture_.copy(texture_, move->from, move->from_layer, move->to, move->to_layer);
            require((pixels_left -= int64_t{move->to.w} * move->to.h) >= 0, "a plan is over its budget");
        }
        is_exact_ = false; // the plan holds room
        for (int32_t calls = choices_.pick(0, 3); calls > 0; --calls)
            choices_.one_in(2) ? add(choices_.size(48)) : remove();
        check();
        choices_.one_in(4) ? atlas_.drop_plan() : commit(moves);
        is_exact_ = true;
    }

    void make_room() {
        const Size size = choices_.size(48);
        const Plan plan = atlas_.plan_room({.max_width = choices_.pick(0, 128),
                                            .max_height = choices_.pick(0, 128),
                                            .max_layers = choices_.pick(0, 3),
                                            .room_for = size});
        if (plan.status == SNUG_ERROR_NO_ROOM) return;
        if (!plan) return require(ran_out_of_memory(), "making room failed");
        heap_.failing_call = SIZE_MAX;
        const std::vector<Move> moves(plan.moves.begin(), plan.moves.end());
        Texture fresh({plan.width, plan.height}, plan.layers);
        for (const Move &move : moves)
            (plan.in_place ? texture_ : fresh)
                .copy(texture_, move.from, move.from_layer, move.to, move.to_layer);
        if (plan.in_place && choices_.one_in(2)) remove();
        check();
        if (choices_.one_in(5)) return atlas_.drop_plan();
        if (!plan.in_place) texture_ = fresh;
        commit(moves);
        const size_t before = items_.size();
        add(size);
        require(items_.size() > before, "a plan left no room for the next item");
    }

    void check() {
        size_t visited = 0;
        int64_t area = 0;
        atlas_.for_each([&](const AtlasItem &item) {
            const AtlasItem &expected = items_.at(item.handle);
            require(is_same(item.rect, expected.rect) && item.layer == expected.layer &&
                        item.rotated == expected.rotated,
                    "an item moved");
            require(texture_.shows(item.rect, item.layer, item.handle), "an item's pixels were overwritten");
            require(item.rect.x % options_.alignment == 0 && item.rect.y % options_.alignment == 0,
                    "an item is not aligned");
            for (const auto &[handle, other] : items_)
                require(handle == item.handle || other.layer != item.layer ||
                            are_apart(item.rect, other.rect, options_.padding),
                        "two items are closer than the padding");
            ++visited;
            area += int64_t{item.rect.w} * item.rect.h;
        });
        const AtlasStats stats = atlas_.stats();
        require(visited == items_.size() && stats.item_count == visited && stats.item_area == area,
                "the counts are wrong");
        require(stats.width == texture_.size().w && stats.height == texture_.size().h &&
                    stats.layers == texture_.layers(),
                "the size is wrong");
        require(std::ranges::none_of(gone_, [&](Handle handle) { return atlas_.get(handle).has_value(); }),
                "a stale handle was accepted");
    }

    Choices &choices_;
    FailingHeap &heap_;
    AtlasOptions options_;
    Texture texture_;
    Atlas atlas_;
    std::map<Handle, AtlasItem> items_;
    std::vector<Handle> gone_;
    bool is_exact_ = false; // it is known to have left its rows
};

} // namespace

void play_atlas_operations(std::span<const uint8_t> bytes) {
    Choices choices(bytes);
    FailingHeap heap;
    for (AtlasPlayer player(choices, heap); choices.are_left();) player.step();
    require(heap.live.empty(), "memory leaked");
}

} // namespace snug::test
