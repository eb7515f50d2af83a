#include "mosaic/polish.h"

#include "base/sort.h"

namespace snug::detail::mosaic {
namespace {

// Moves photos to `page` until it holds `goal`, and leaves no giver below `floor` or below the page itself.
void top_up(int32_t page, int64_t goal, int64_t floor, Job &job, std::span<const Size> sizes,
            std::span<const Keyed> largest_first, std::span<int64_t> covered, Spaces &spaces) {
    spaces.clear();
    int32_t count = 0;
    for (const snug_tile &tile : job.tiles)
        if (tile.page == page) {
            spaces.occupy(tile.place);
            ++count;
        }
    int64_t &own = covered[size_t(page)];
    for (const Keyed &photo : largest_first) {
        if (own >= goal || count == job.options.per_page) return;
        snug_tile &tile = job.tiles[photo.index];
        const int64_t rest = covered[size_t(tile.page)] - area(tile.place);
        if (rest < floor || rest <= own) continue;
        const std::optional<Rect> place = spaces.find(sizes[photo.index], 0);
        if (!place) continue;
        spaces.occupy(*place);
        covered[size_t(tile.page)] = rest;
        own += area(*place);
        tile.page = page;
        tile.place = *place;
        ++count;
    }
}

// How far a photo can slide one way, and how many photos it would then have lined up on that side.
struct Slack {
    int32_t edge, neighbours;
};

// Along x, or along y if `is_transposed`. A photo ends up between where it would be with all pushed to one
// side and with all pushed to the other. That share grows along each row, so none can overlap.
void spread_along(std::span<Keyed> photos, bool is_transposed, Job &job, Arena &arena) {
    const Arena::Scope scope(arena);
    const std::span<Slack> left = arena.take<Slack>(photos.size(), {0, 0});
    const std::span<Slack> right =
        arena.take<Slack>(photos.size(), {transposed(job.room, is_transposed).w, 0});
    const auto place = [&](size_t i) { return transposed(job.tiles[photos[i].index].place, is_transposed); };
    for (size_t i = 0; i < photos.size(); ++i) photos[i].key = uint64_t(SNUG_MAX_SIDE - place(i).x);
    sort_falling(photos, arena);
    if (arena.failed()) return;

    const int32_t gap = job.options.gap;
    const auto share_a_row = [&](Rect a, Rect b) { return a.y < b.y + b.h + gap && b.y < a.y + a.h + gap; };
    for (size_t i = 0; i < photos.size(); ++i)
        for (size_t j = 0; j < i; ++j)
            if (share_a_row(place(i), place(j)))
                left[i] = {std::max(left[i].edge, left[j].edge + place(j).w + gap),
                           std::max(left[i].neighbours, left[j].neighbours + 1)};
    for (size_t i = photos.size(); i-- > 0;)
        for (size_t j = i + 1; j < photos.size(); ++j)
            if (share_a_row(place(i), place(j)))
                right[i] = {std::min(right[i].edge, right[j].edge - place(j).w - gap),
                            std::max(right[i].neighbours, right[j].neighbours + 1)};
    for (size_t i = 0; i < photos.size(); ++i) {
        const int32_t play = right[i].edge - place(i).w - left[i].edge;
        Rect &rect = job.tiles[photos[i].index].place;
        (is_transposed ? rect.y : rect.x) =
            left[i].edge + play * (left[i].neighbours + 1) / (left[i].neighbours + right[i].neighbours + 2);
    }
}

} // namespace

void level_pages(Job &job, std::span<const Size> sizes, Spaces &spaces, Arena &arena) {
    constexpr int kMaxPagesHelped = 32;
    const Arena::Scope scope(arena);
    const std::span<int64_t> covered = arena.take<int64_t>(job.page_count, 0);
    const std::span<Keyed> photos = arena.take<Keyed>(sizes.size());
    if (arena.failed()) return;
    double total = 0;
    for (uint32_t i = 0; i < sizes.size(); ++i) {
        photos[i] = {uint64_t(area(sizes[i])), i};
        covered[size_t(job.tiles[i].page)] += area(job.tiles[i].place);
        total += double(area(job.tiles[i].place));
    }
    sort_falling(photos, arena);

    const auto goal = int64_t(0.85 * total / double(job.page_count));
    for (int helped = 0; helped < kMaxPagesHelped; ++helped) {
        const auto emptiest = std::ranges::min_element(covered);
        const int64_t before = *emptiest;
        // First from pages that can spare it.
        for (const int64_t floor : {goal, int64_t{0}})
            if (*emptiest < goal)
                top_up(int32_t(emptiest - covered.begin()), goal, floor, job, sizes, photos, covered, spaces);
        if (*emptiest == before) return;
    }
}

void spread_out(Job &job, Arena &arena) {
    // All pairs on a page are compared. So many photos are a texture, with no rows to see.
    constexpr size_t kMaxToSpace = 1024;
    const Arena::Scope scope(arena);
    const std::span<Keyed> photos = arena.take<Keyed>(job.tiles.size());
    if (arena.failed()) return;
    for (uint32_t i = 0; i < photos.size(); ++i) photos[i] = {uint64_t(job.tiles[i].page), i};
    sort_falling(photos, arena);
    for (size_t begin = 0, end = 0; begin < photos.size() && !arena.failed(); begin = end) {
        while (end < photos.size() && photos[end].key == photos[begin].key) ++end;
        if (end - begin > kMaxToSpace) continue;
        for (const bool is_transposed : {false, true})
            spread_along(photos.subspan(begin, end - begin), is_transposed, job, arena);
    }
}

} // namespace snug::detail::mosaic
