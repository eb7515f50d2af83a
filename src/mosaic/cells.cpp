#include "mosaic/cells.h"

#include "mosaic/size_limits.h"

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

// Whether some exact scaling of `photo` is less than a pixel from `place` on both sides.
bool has_same_shape(Size photo, Size place) {
    return std::abs(int64_t{place.w} * photo.h - int64_t{place.h} * photo.w) < int64_t{photo.w} + photo.h;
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

// A subtree, as its parent sees it.
struct Claim {
    double area;       // with the gaps
    uint32_t earliest; // photo
};

class TileWriter {
  public:
    TileWriter(std::span<const Slice> tree, Rect screen, int32_t page, const Job &job, Arena &arena)
        : tree_(tree), screen_(screen), page_(page), job_(job), gap_(job.options.gap),
          least_(arena.take<Size>(tree.size())), cells_(arena.take<Cell>(tree.size())),
          natural_(arena.take<Extent>(tree.size())), claims_(arena.take<Claim>(tree.size())),
          // Swapping the sides of a cut changes who is whose neighbour.
          sorts_sides_(job.options.keep_order && std::ranges::none_of(tree, &Slice::is_copy)) {}

    Failure run() {
        find_least_sizes(tree_, gap_, least_);
        if (!fits(least_.back(), {screen_.w, screen_.h}))
            return {SNUG_ERROR_CONTRADICTION, "the page is too small for so many photos and their gaps"};
        find_natural_sizes();
        const bool crops = job_.options.fit == SNUG_MOSAIC_FIT_CROP && job_.options.max_crop > 0;
        if (!crops || !try_to_cover()) keep_whole();
        return {};
    }

  private:
    static constexpr double kAnySpread = HUGE_VAL;

    Extent room() const { return {double(screen_.w), double(screen_.h)}; }

    // Those at which no photo is cut.
    void find_natural_sizes() {
        natural_.back() = block_within(tree_.back(), room());
        for (size_t i = tree_.size(); i-- > 0;) {
            const auto [w, h] = natural_[i];
            if (tree_[i].cut == Cut::kLeaf) {
                natural_[i] = {std::max(w, 0.01), std::max(h, 0.01)};
                areas_.add(natural_[i].w * natural_[i].h, tree_[i], job_);
                continue;
            }
            for (const size_t child : {first_child(tree_, i), i - 1})
                natural_[child] = tree_[i].cut == Cut::kBeside ? Extent{tree_[child].width_at(h), h}
                                                               : Extent{w, tree_[child].height_at(w)};
        }
    }

    bool try_to_cover() {
        const double max_crop = job_.options.max_crop;
        for (const double spread : {kAnySpread, 3.8, 3.3, 2.5, 1.0}) {
            lay_out(room(), spread, max_crop);
            if (keeps_size_limits(tree_, job_)) break;
        }
        enforce_size_limits(tree_, job_);
        // Rounding may leave slivers, and more of them among many photos.
        const double sliver = leaf_count(tree_) > kMaxPerPanel ? 0.1 : 0.001;
        return max_crop >= 1 || covered_area() >= (1 - sliver) * cell_area_;
    }

    // There will be a margin anyway, so a crop would gain nothing.
    void keep_whole() {
        lay_out(natural_.back(), kAnySpread, 0);
        if (keeps_size_limits(tree_, job_)) return;
        const auto area_with = [&](bool is_loose) {
            lay_out(is_loose ? room() : natural_.back(), is_loose ? 2 : kAnySpread, 0);
            enforce_size_limits(tree_, job_);
            return covered_area();
        };
        // Photos that float in their cells look less tidy, so that must gain much.
        const double loose = area_with(true);
        if (1.2 * area_with(false) < loose) area_with(true);
    }

    double covered_area() const {
        double sum = 0;
        for (const Slice &node : tree_)
            if (node.cut == Cut::kLeaf) sum += double(area(job_.tiles[node.photo].place));
        return sum;
    }

    // Each photo claims its natural area, pressed into a band of this spread.
    void find_claims(double spread) {
        const bool is_pressed = spread != kAnySpread;
        const double middle = areas_.total / double(leaf_count(tree_));
        const double low =
            std::max(areas_.smallest, std::min(middle / std::sqrt(spread), areas_.largest / spread));
        const auto pressed = [&](double natural) { return std::clamp(natural, low, low * spread); };
        AreaRange band{.has_tiny = areas_.has_tiny};
        band.add(pressed(areas_.smallest_of_others));
        band.add(pressed(areas_.largest));
        for (size_t i = 0; i < tree_.size(); ++i) {
            if (tree_[i].cut != Cut::kLeaf) {
                const Claim one = claims_[first_child(tree_, i)];
                claims_[i] = {one.area + claims_[i - 1].area,
                              std::min(one.earliest, claims_[i - 1].earliest)};
                continue;
            }
            const auto [w, h] = natural_[i];
            const double cap =
                is_pressed && tree_[i].is_small()
                    ? std::max(band.aim_for_small(), 0.98 * double(area_without_limit(tree_[i], job_)))
                    : HUGE_VAL;
            const double scale = std::sqrt(std::min(pressed(w * h), cap) / (w * h));
            claims_[i] = {(w * scale + gap_) * (h * scale + gap_), tree_[i].photo};
        }
    }

    // The children share the parent's length by their claims. With the natural ones, all are cropped alike.
    void split_cell(size_t parent) {
        size_t one = first_child(tree_, parent);
        size_t two = parent - 1;
        if (sorts_sides_ && claims_[two].earliest < claims_[one].earliest) std::swap(one, two);
        const bool is_stacked = tree_[parent].cut == Cut::kStacked;
        const auto axis = is_stacked ? &Cell::y : &Cell::x;
        const Interval whole = cells_[parent].*axis;
        const double line =
            whole.begin + (whole.length() + gap_) * claims_[one].area / claims_[parent].area - gap_;
        const int32_t pixel = nearest_within(line, whole.first_pixel + transposed(least_[one], is_stacked).w,
                                             whole.end_pixel - gap_ - transposed(least_[two], is_stacked).w);
        cells_[one] = cells_[two] = cells_[parent];
        cells_[one].*axis = {whole.begin, line, whole.first_pixel, pixel};
        cells_[two].*axis = {line + gap_, whole.end, pixel + gap_, whole.end_pixel};
    }

    void lay_out(Extent block, double spread, double max_crop) {
        find_claims(spread);
        cells_.back() = {centred_interval(block.w, least_.back().w, screen_.w),
                         centred_interval(block.h, least_.back().h, screen_.h)};
        cell_area_ = 0;
        for (size_t i = tree_.size(); i-- > 0;) {
            if (tree_[i].cut != Cut::kLeaf) {
                split_cell(i);
                continue;
            }
            const auto &[x, y] = cells_[i];
            const Rect pixels{screen_.x + x.first_pixel, screen_.y + y.first_pixel, x.pixels(), y.pixels()};
            job_.tiles[tree_[i].photo] = fit_to_cell(job_.sizes[tree_[i].photo], pixels, max_crop, page_);
            cell_area_ += double(area(pixels));
        }
    }

    std::span<const Slice> tree_;
    Rect screen_;
    int32_t page_;
    const Job &job_;
    int32_t gap_;
    std::span<Size> least_; // per node, as are the next three
    std::span<Cell> cells_;
    std::span<Extent> natural_;
    std::span<Claim> claims_;
    bool sorts_sides_; // so that earlier photos come further up and to the left
    AreaRange areas_;  // the natural ones
    double cell_area_ = 0;
};

} // namespace

Failure write_tiles(std::span<Slice> tree, Rect screen, int32_t page, const Job &job, Arena &arena) {
    const Arena::Scope scope(arena);
    measure(tree, job.options.gap);
    TileWriter writer(tree, screen, page, job, arena);
    return arena.failed() ? kOutOfMemory : writer.run();
}

} // namespace snug::detail::mosaic
