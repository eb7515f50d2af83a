#include "atlas/moves.h"

#include "atlas/relayout.h"
#include "base/sort.h"
#include "space/window.h"

namespace snug::detail {
namespace {

// All memory is taken before the last plan is dropped. `order` gets room to sort the items in.
snug_status begin_plan(snug_atlas &atlas, Buffer<Keyed> &order) {
    Buffer<snug_move> moves(atlas.allocator());
    Buffer<uint32_t> destinations(atlas.allocator());
    if (!moves.grow_to(atlas.item_count) || !destinations.grow_to(atlas.item_count) ||
        !order.grow_to(2 * atlas.item_count))
        return SNUG_ERROR_OUT_OF_MEMORY;
    if (const snug_status status = make_tight(atlas); status != SNUG_OK) return status;
    snug_atlas_drop_plan(&atlas);
    atlas.plan.is_pending = true;
    atlas.plan.moves = std::move(moves);
    atlas.plan.destinations = std::move(destinations);
    return SNUG_OK;
}

int64_t pixels_of(const TightItem &item) { return int64_t{item.w} * item.h; }

// False if memory runs out.
bool add_move(snug_atlas &atlas, uint32_t id, const Place &to) {
    const uint32_t destination = atlas.tight->add(to, {});
    if (destination == 0) return false;
    const TightItem &item = atlas.tight->items[id];
    const Place from = atlas.tight->space.place_of(id);
    Plan &plan = atlas.plan;
    plan.destinations[plan.move_count] = destination;
    plan.moves[plan.move_count++] = {handle_of(id, item.serial),
                                     {from.box.left, from.box.top, item.w, item.h},
                                     {to.box.left, to.box.top, item.w, item.h},
                                     from.layer,
                                     to.layer};
    return true;
}

// Returns an item that finds no other place, or 0.
uint32_t move_out_of_window(snug_atlas &atlas, std::span<Keyed> order, bool &has_memory) {
    TightSpace &space = atlas.tight->space;
    size_t count = 0;
    space.taken().for_each_in(space.place_of(atlas.plan.window), [&](uint32_t id, const Box &box) {
        if (id != atlas.plan.window) order[count++] = {uint64_t(area(box.size())), id};
        return true;
    });
    sort_falling(order.first(count), order.subspan(count));
    for (const Keyed &item : order.first(count)) {
        const std::optional<Place> to = space.find(space.place_of(item.index).box.size());
        if (!to || !(has_memory = add_move(atlas, item.index, *to))) return item.index;
    }
    return 0;
}

} // namespace

// Goes from the far end of the atlas towards the origin, hiding the free rectangles that it has passed. So
// every move brings an item nearer the origin, which is why repeated plans come to an end.
snug_status plan_defragment(snug_atlas &atlas, int64_t max_pixels) {
    Buffer<Keyed> order(atlas.allocator());
    if (const snug_status status = begin_plan(atlas, order); status != SNUG_OK) return status;
    TightItems &tight = *atlas.tight;
    size_t count = 0;
    for (uint32_t id = 1; id < tight.items.id_end(); ++id)
        if (tight.items[id].serial != 0) order[count++] = {position_of(tight.space.place_of(id)), id};
    sort_falling(order.span().first(count), order.span().subspan(count));

    MaximalRects &free = tight.space.free_rects();
    for (const auto &[position, id] : order.span().first(count)) {
        if (pixels_of(tight.items[id]) > max_pixels) continue;
        const Size room = tight.space.place_of(id).box.size();
        uint32_t hole = 0;
        while (free.find(room, {&hole, 1}) > 0 && position_of(free.place_of(hole)) > position)
            free.hide(std::exchange(hole, 0));
        if (hole == 0) continue;
        const auto [box, layer] = free.place_of(hole);
        if (!add_move(atlas, id, {Box::at(box.left, box.top, room), layer})) break;
        max_pixels -= pixels_of(tight.items[id]);
    }
    free.show_all();
    return SNUG_OK;
}

// An item that finds no other place must stay in the next try.
snug_status plan_window(snug_atlas &atlas, Size size, int64_t max_pixels) {
    const Size room = atlas.spacing.room_for(size);
    if (!fits(room, atlas.room())) return SNUG_ERROR_NO_ROOM;
    Buffer<Keyed> order(atlas.allocator());
    if (const snug_status status = begin_plan(atlas, order); status != SNUG_OK) return status;
    TightItems &tight = *atlas.tight;
    if (tight.space.find(room)) return SNUG_OK;

    bool has_memory = true;
    std::array<uint32_t, 8> stuck{};
    for (uint32_t &homeless : stuck) {
        WindowSearch search(tight.space.taken(), room, [&](uint32_t id) {
            return std::ranges::count(stuck, id) > 0 ? kBlocked : uint64_t(pixels_of(tight.items[id]));
        });
        search.try_samples(tight.items.id_end(), [&](uint32_t id) { return tight.items[id].serial != 0; });
        if (!search.best() || search.best_cost() > uint64_t(max_pixels)) break;
        atlas.plan.window = tight.add(*search.best(), {});
        if (!(has_memory = atlas.plan.window != 0)) break;
        atlas.plan.is_pending = true;
        if ((homeless = move_out_of_window(atlas, order.span(), has_memory)) == 0) return SNUG_OK;
        snug_atlas_drop_plan(&atlas);
        if (!has_memory) break;
    }
    snug_atlas_drop_plan(&atlas);
    return has_memory ? SNUG_ERROR_NO_ROOM : SNUG_ERROR_OUT_OF_MEMORY;
}

} // namespace snug::detail
