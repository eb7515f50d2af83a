#include "space/fresh_layout.h"

#include "base/buffer.h"

namespace snug::detail {

snug_status lay_out_afresh(std::span<Place> places, Grid grid, snug_effort effort, Slack slack,
                           const snug_allocator &allocator) {
    int64_t needed = 0;
    for (const Place &place : places) needed += area(place.box.size());
    if (needed > area(grid.size) * grid.layers) return SNUG_ERROR_NO_ROOM;
    if (places.empty()) return SNUG_OK;

    const auto in_blocks = [&](Size size) { return Size{size.w / grid.alignment, size.h / grid.alignment}; };
    Buffer<Size> blocks(allocator);
    if (!blocks.grow_to(places.size())) return SNUG_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < places.size(); ++i) blocks[i] = in_blocks(places[i].box.size());
    snug_pack_options options = snug_pack_defaults();
    options.effort = effort;
    options.width = in_blocks(grid.size).w;
    (slack == Slack::kInOnePiece ? options.max_height : options.height) = in_blocks(grid.size).h;
    if (slack == Slack::kInOnePiece) options.max_pages = grid.layers;
    options.allocator = allocator;
    snug_layout layout;
    snug_status status = snug_pack(blocks.span().data(), places.size(), &options, &layout);
    if (status == SNUG_ERROR_ITEM_TOO_LARGE || layout.left_out_count > 0 ||
        layout.page_count > size_t(grid.layers))
        status = SNUG_ERROR_NO_ROOM;
    for (size_t i = 0; status == SNUG_OK && i < places.size(); ++i) {
        const snug_placement at = layout.placements[i];
        places[i] = {Box::at(at.x * grid.alignment, at.y * grid.alignment, places[i].box.size()),
                     uint8_t(at.page)};
    }
    snug_layout_free(&layout);
    return status;
}

} // namespace snug::detail
