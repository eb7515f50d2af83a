// Pages that resized photos fill: deal the photos out in order to pages and screens, divide full ones into
// panels, search each panel, and let neighbouring panels trade.
#include "base/integer.h"
#include "base/parallel.h"
#include "mosaic/cells.h"
#include "mosaic/exchange.h"

namespace snug::detail::mosaic {
namespace {

constexpr size_t kDefaultPerPage = 12;
// Only panels of one circle trade, so photos stay near their place in the order, and circles run in parallel.
constexpr size_t kPanelsPerCircle = 8;
constexpr size_t kCrowd = 256; // photos on one page

// Where part `index` begins if `total` is divided evenly.
size_t even_split(size_t total, size_t parts, size_t index) {
    return size_t(uint64_t{total} * index / parts);
}

void forget_small_photos(std::span<Slice> nodes) {
    for (Slice &node : nodes) node.smallness = Smallness::kNone;
}

// A screen of one page, or the page if it has no screens, with the photos that it is dealt.
struct Portion {
    Rect room;
    size_t page, first, count;

    size_t panel_count() const { return ceil_div(count, kMaxPerPanel); }
};

class PageFiller {
  public:
    PageFiller(Job &job, Arena &arena)
        : job_(job), arena_(arena),
          per_page_(job.options.per_page > 0 ? size_t(job.options.per_page) : kDefaultPerPage),
          page_count_(count_pages()) {}

    Failure run() {
        job_.page_count = page_count_;
        // In batches, so that memory stays small: whole circles for every thread, whatever their number.
        const size_t photos_per_page = ceil_div(job_.sizes.size(), page_count_);
        const size_t pages_per_batch = ceil_div(8 * kMaxThreads, ceil_div(photos_per_page, kMaxPerPanel));
        for (size_t page = 0; page < page_count_; page += pages_per_batch)
            if (const Failure failure = fill_batch(page, std::min(page + pages_per_batch, page_count_)))
                return failure;
        if (!is_hurried_) job_.report(1);
        return {};
    }

  private:
    // Rounded down where a screen would otherwise stay empty.
    size_t count_pages() const {
        const size_t nearest = (job_.sizes.size() + per_page_ / 2) / per_page_;
        return std::max<size_t>(std::min(nearest, job_.sizes.size() / std::min(screen_count(), per_page_)),
                                1);
    }

    size_t first_photo(size_t page) const { return even_split(job_.sizes.size(), page_count_, page); }
    size_t photos_on(size_t page) const { return first_photo(page + 1) - first_photo(page); }
    size_t screen_count() const { return size_t(std::max(job_.options.screen_count, 1)); }

    Rect room_of(size_t screen) const {
        if (job_.options.screen_count == 0) return {0, 0, job_.room.w, job_.room.h};
        const Rect whole = job_.options.screens[screen];
        return {whole.x, whole.y, whole.w - 2 * job_.options.border, whole.h - 2 * job_.options.border};
    }

    double page_area() const {
        double sum = 0;
        for (size_t screen = 0; screen < screen_count(); ++screen) sum += double(area(room_of(screen)));
        return sum;
    }

    // By area, but a screen stays empty only if there are too few photos.
    void deal_to_screens(size_t page, List<Portion> &portions) const {
        const size_t count = photos_on(page);
        const size_t least = count >= screen_count() ? 1 : 0;
        double area_so_far = 0;
        for (size_t screen = 0, begin = 0; screen < screen_count(); ++screen) {
            area_so_far += double(area(room_of(screen)));
            const auto due = size_t(std::lround(double(count) * area_so_far / page_area()));
            const size_t end = std::clamp(due, begin + least, count - least * (screen_count() - 1 - screen));
            if (end > begin) portions.push({room_of(screen), page, first_photo(page) + begin, end - begin});
            begin = end;
        }
    }

    Failure fill_batch(size_t first_page, size_t end_page) {
        const Arena::Scope scope(arena_);
        List<Portion> portions(arena_, (end_page - first_page) * screen_count());
        if (arena_.failed()) return kOutOfMemory;
        for (size_t page = first_page; page < end_page; ++page) deal_to_screens(page, portions);
        size_t panel_count = 0;
        for (const Portion &portion : portions) panel_count += portion.panel_count();
        panels_ = {arena_, panel_count};
        outline_ = {arena_, 2 * panel_count};
        if (arena_.failed()) return kOutOfMemory;

        for (const Portion &portion : portions) divide(portion);
        search(first_photo(first_page), first_photo(end_page));
        return write_pages(portions.span());
    }

    Failure write_pages(std::span<const Portion> portions) {
        List<Slice> nodes(arena_, 2 * (photos_on(portions[0].page) + kMaxPerPanel)); // of one page
        if (arena_.failed()) return kOutOfMemory;
        const Panel *panel = panels_.begin();
        const Cut *cut = outline_.begin();
        for (const Portion &portion : portions) {
            const size_t start = nodes.size();
            for (size_t i = 0; i < 2 * portion.panel_count() - 1; ++i, ++cut)
                *cut == Cut::kLeaf ? nodes.append(panel++->tree()) : nodes.push(Slice::join(*cut));
            const std::span<Slice> tree = nodes.span().subspan(start);
            // A photo is small only among those of its own panel.
            if (portion.panel_count() > 1) forget_small_photos(tree);
            if (const Failure failure = write_tiles(tree, portion.room, int32_t(portion.page), job_, arena_))
                return failure;
            if (portion.first + portion.count < first_photo(portion.page + 1)) continue;
            forget_small_photos(nodes.span());
            // To even out very unequal screens would uncover them.
            const bool must_cover = job_.options.fit == SNUG_MOSAIC_FIT_CROP && job_.options.max_crop >= 1;
            if (!must_cover) enforce_size_limits(nodes.span(), job_);
            nodes.clear();
        }
        return {};
    }

    PanelGoal goal_for(Extent box, const Portion &portion) const {
        const size_t count = photos_on(portion.page);
        const double page_mean =
            page_area() / double(count) / (double(area(portion.room)) / double(portion.count));
        // Less than half a pixel cannot show: of the box, or among very many photos, of each one's own side.
        const double photo_side = std::sqrt(page_area() / double(count));
        const double fair_miss = count > kCrowd ? std::clamp(0.5 / photo_side, 0.002, 0.02)
                                                : std::max(0.5 / std::max(box.w, box.h), 1e-4);
        return {box, portion.page, screen_count() == 1 && portion.panel_count() == 1, page_mean, fair_miss};
    }

    // Halves the room again and again across the longer side, so that every photo has the same room.
    void divide(const Portion &portion) {
        struct Part {
            Extent box;
            size_t begin, end; // of the portion's panels
            Cut pending;       // a join that waits for both halves
        };
        const size_t parts = portion.panel_count();
        const auto start_of = [&](size_t part) {
            return portion.first + even_split(portion.count, parts, part);
        };
        const int32_t gap = job_.options.gap;
        const Extent room{double(portion.room.w), double(portion.room.h)};
        std::array<Part, 64> stack{Part{room, 0, parts, Cut::kLeaf}};
        for (size_t depth = 1; depth > 0;) {
            const auto [box, begin, end, pending] = stack[--depth];
            const size_t count = start_of(end) - start_of(begin);
            if (pending != Cut::kLeaf || end - begin == 1) {
                outline_.push(pending);
                if (pending == Cut::kLeaf)
                    panels_.push(Panel(goal_for(box, portion), job_, start_of(begin), count));
                continue;
            }
            const size_t middle = (begin + end) / 2;
            const bool is_wide = box.w > box.h;
            const auto piece = [&, whole = box](size_t from, size_t to) {
                Part part{whole, from, to, Cut::kLeaf};
                double &side = is_wide ? part.box.w : part.box.h;
                side =
                    std::max((side + gap) * double(start_of(to) - start_of(from)) / double(count) - gap, 1.0);
                return part;
            };
            stack[depth++] = {box, begin, end, is_wide ? Cut::kBeside : Cut::kStacked};
            stack[depth++] = piece(middle, end);
            stack[depth++] = piece(begin, middle);
        }
    }

    // The screens of one page stay in one circle if they are few, so that they can trade.
    size_t circle_start(size_t circle, size_t circles) const {
        const size_t even = even_split(panels_.size(), circles, circle);
        for (size_t at = even; at > 0 && at < panels_.size() && even - at < kPanelsPerCircle / 2; --at)
            if (panels_[at - 1].goal().page != panels_[at].goal().page) return at;
        return even;
    }

    void search(size_t first, size_t end) {
        const size_t circles = ceil_div(panels_.size(), kPanelsPerCircle);
        const size_t threads = thread_count(job_.options.threads);
        parallel_for(circles, threads, [&](size_t circle, bool is_caller) {
            const double done =
                double(first + even_split(end - first, circles, circle)) / double(job_.sizes.size());
            if (is_caller && !is_hurried_ && !job_.report(done)) is_hurried_ = true;
            const std::span<Panel> panels(panels_.begin() + circle_start(circle, circles),
                                          panels_.begin() + circle_start(circle + 1, circles));
            Random random(scramble(job_.options.seed) + scramble(first + circle));
            for (Panel &panel : panels) panel.anneal(is_hurried_ ? 0 : panel.full_effort(), random);
            if (!is_hurried_) exchange_photos(panels, per_page_, random);
        });
    }

    Job &job_;
    Arena &arena_;
    size_t per_page_;
    size_t page_count_;
    List<Panel> panels_;
    List<Cut> outline_; // the pages' trees in postfix form, with a leaf for each panel
    std::atomic<bool> is_hurried_ = false;
};

} // namespace

Failure fill_pages(Job &job, Arena &arena) { return PageFiller(job, arena).run(); }

} // namespace snug::detail::mosaic
