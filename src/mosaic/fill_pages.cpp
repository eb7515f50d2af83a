// Pages that resized photos fill: deal the photos out in order, divide full pages into panels, search each
// panel, and let neighbouring panels trade.
#include "base/integer.h"
#include "base/parallel.h"
#include "mosaic/cells.h"
#include "mosaic/exchange.h"

namespace snug::detail::mosaic {
namespace {

constexpr size_t kDefaultPerPage = 12;
// Only panels of one circle trade, so photos stay near their place in the order, and circles run in parallel.
constexpr size_t kPanelsPerCircle = 8;

// Where part `index` begins if `total` is divided evenly.
size_t even_split(size_t total, size_t parts, size_t index) {
    return size_t(uint64_t{total} * index / parts);
}

class PageFiller {
  public:
    PageFiller(Job &job, Arena &arena)
        : job_(job), arena_(arena),
          per_page_(job.options.per_page > 0 ? size_t(job.options.per_page) : kDefaultPerPage),
          page_count_(std::max<size_t>((job.sizes.size() + per_page_ / 2) / per_page_, 1)) {}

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
    size_t first_photo(size_t page) const { return even_split(job_.sizes.size(), page_count_, page); }
    size_t photos_on(size_t page) const { return first_photo(page + 1) - first_photo(page); }
    size_t panels_on(size_t page) const { return ceil_div(photos_on(page), kMaxPerPanel); }

    Failure fill_batch(size_t first_page, size_t end_page) {
        const Arena::Scope scope(arena_);
        size_t panel_count = 0;
        for (size_t page = first_page; page < end_page; ++page) panel_count += panels_on(page);
        panels_ = {arena_, panel_count};
        outline_ = {arena_, 2 * panel_count};
        List<Slice> tree(arena_, 2 * (photos_on(first_page) + kMaxPerPanel));
        if (arena_.failed()) return kOutOfMemory;

        const Extent room{double(job_.room.w), double(job_.room.h)};
        for (size_t page = first_page; page < end_page; ++page) divide(room, page);
        search(first_photo(first_page), first_photo(end_page));

        const Panel *panel = panels_.begin();
        const Cut *cut = outline_.begin();
        for (size_t page = first_page; page < end_page; ++page) {
            tree.clear();
            for (size_t i = 0; i < 2 * panels_on(page) - 1; ++i, ++cut)
                *cut == Cut::kLeaf ? tree.append(panel++->tree()) : tree.push(Slice::join(*cut));
            if (const Failure failure = write_tiles(tree.span(), int32_t(page), job_, arena_)) return failure;
        }
        return {};
    }

    // Halves the page again and again across the longer side, so that every photo has the same room.
    void divide(Extent room, size_t page) {
        struct Part {
            Extent box;
            size_t begin, end; // of the page's panels
            Cut pending;       // a join that waits for both halves
        };
        const size_t parts = panels_on(page);
        const auto start_of = [&](size_t part) {
            return first_photo(page) + even_split(photos_on(page), parts, part);
        };
        const int32_t gap = job_.options.gap;
        std::array<Part, 64> stack{Part{room, 0, parts, Cut::kLeaf}};
        for (size_t depth = 1; depth > 0;) {
            const auto [box, begin, end, pending] = stack[--depth];
            const size_t count = start_of(end) - start_of(begin);
            if (pending != Cut::kLeaf || end - begin == 1) {
                outline_.push(pending);
                const PanelGoal goal{box, gap, job_.options.fit == SNUG_MOSAIC_FIT_CROP, parts == 1};
                if (pending == Cut::kLeaf) panels_.push(Panel(goal, job_.sizes, start_of(begin), count));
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

    void search(size_t first, size_t end) {
        const size_t circles = ceil_div(panels_.size(), kPanelsPerCircle);
        const size_t threads = thread_count(job_.options.threads);
        parallel_for(circles, threads, [&](size_t circle, bool is_caller) {
            const double done =
                double(first + even_split(end - first, circles, circle)) / double(job_.sizes.size());
            if (is_caller && !is_hurried_ && !job_.report(done)) is_hurried_ = true;
            const std::span<Panel> panels(panels_.begin() + even_split(panels_.size(), circles, circle),
                                          panels_.begin() + even_split(panels_.size(), circles, circle + 1));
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
