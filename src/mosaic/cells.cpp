#include "mosaic/cells.h"

#include <cmath>

namespace snug::detail::mosaic {
namespace {

// Along one axis. The cut lines are rounded, not the sizes, so errors do not add up.
struct Interval {
    double begin, end;
    int32_t first_pixel, end_pixel;

    double length() const { return end - begin; }
    int32_t pixels() const { return end_pixel - first_pixel; }
};

struct Cell {
    Interval x, y;
};

int32_t nearest_within(double value, int32_t low, int32_t high) {
    return int32_t(std::clamp<double>(value + 0.5, low, high));
}

Interval centred_interval(double length, int32_t least, int32_t room) {
    length = std::clamp<double>(length, least, room);
    const double begin = (room - length) / 2;
    const int32_t first = nearest_within(begin, 0, room - least);
    return {begin, begin + length, first, nearest_within(begin + length, first + least, room)};
}

// The children share the parent's length in proportion to what they would like, so all are cropped alike.
void split_cell(std::span<const Slice> tree, size_t parent, int32_t gap, std::span<const Size> least,
                std::span<Cell> cells) {
    const size_t one = first_child(tree, parent);
    const size_t two = parent - 1;
    const bool is_stacked = tree[parent].cut == Cut::kStacked;
    const Cell &cell = cells[parent];
    const auto wish = [&](size_t child) {
        return std::max(is_stacked ? tree[child].height_at(cell.x.length())
                                   : tree[child].width_at(cell.y.length()),
                        1e-9);
    };
    const auto axis = is_stacked ? &Cell::y : &Cell::x;
    const Interval whole = cell.*axis;
    const double line = whole.begin + (whole.length() - gap) * wish(one) / (wish(one) + wish(two));
    const int32_t pixel = nearest_within(line, whole.first_pixel + transposed(least[one], is_stacked).w,
                                         whole.end_pixel - gap - transposed(least[two], is_stacked).w);
    cells[one] = cells[two] = cell;
    cells[one].*axis = {whole.begin, line, whole.first_pixel, pixel};
    cells[two].*axis = {line + gap, whole.end, pixel + gap, whole.end_pixel};
}

// Whether some exact scaling of `photo` is less than a pixel from `place` on both sides.
bool has_same_shape(Size photo, Size place) {
    return std::abs(int64_t{place.w} * photo.h - int64_t{place.h} * photo.w) < int64_t{photo.w} + photo.h;
}

Rect centred_rect(Size size, Rect in) {
    return {in.x + (in.w - size.w) / 2, in.y + (in.h - size.h) / 2, size.w, size.h};
}

snug_tile fit_to_cell(Size photo, Rect cell, double max_crop, int32_t page) {
    const Size room{cell.w, cell.h};
    Size crop = has_same_shape(photo, room) ? photo : largest_within(room, photo);
    const auto least = [&](int32_t side) { return side - int32_t(side * max_crop); };
    const bool is_limited = crop.w < least(photo.w) || crop.h < least(photo.h);
    crop = {std::max(crop.w, least(photo.w)), std::max(crop.h, least(photo.h))};
    const Size place = is_limited && !has_same_shape(crop, room) ? largest_within(crop, room) : room;
    return {page, centred_rect(place, cell), centred_rect(crop, {0, 0, photo.w, photo.h})};
}

} // namespace

Failure write_tiles(std::span<Slice> tree, int32_t page, const Job &job, Arena &arena) {
    const Arena::Scope scope(arena);
    const std::span<Size> least = arena.take<Size>(tree.size());
    const std::span<Cell> cells = arena.take<Cell>(tree.size());
    if (arena.failed()) return kOutOfMemory;
    const int32_t gap = job.options.gap;
    measure(tree, gap);
    find_least_sizes(tree, gap, least);
    if (!fits(least.back(), job.room))
        return {SNUG_ERROR_CONTRADICTION, "the page is too small for so many photos and their gaps"};

    const double max_crop = job.options.fit == SNUG_MOSAIC_FIT_CROP ? job.options.max_crop : 0;
    const Extent block = block_within(tree.back(), {double(job.room.w), double(job.room.h)});
    const auto stretched = [&](double length) { return max_crop < 1 ? length / (1 - max_crop) : HUGE_VAL; };
    cells.back() = {centred_interval(stretched(block.w), least.back().w, job.room.w),
                    centred_interval(stretched(block.h), least.back().h, job.room.h)};
    for (size_t i = tree.size(); i-- > 0;) {
        if (tree[i].cut != Cut::kLeaf) {
            split_cell(tree, i, gap, least, cells);
            continue;
        }
        const Cell &cell = cells[i];
        const Rect pixels{cell.x.first_pixel, cell.y.first_pixel, cell.x.pixels(), cell.y.pixels()};
        job.tiles[tree[i].photo] = fit_to_cell(job.sizes[tree[i].photo], pixels, max_crop, page);
    }
    return {};
}

} // namespace snug::detail::mosaic
