// Pages of photos at their own size. A plain pass and the offline packer compete for the fewest pages.
#include "base/random.h"
#include "base/sort.h"
#include "mosaic/polish.h"
#include "mosaic/spaces.h"

#include <cmath>

namespace snug::detail::mosaic {
namespace {

// A pass tries every photo that is left on every page, so it takes this many at a time.
constexpr size_t kPhotosPerPass = 4096;

class NativePages {
  public:
    NativePages(Job &job, Arena &arena)
        : job_(job), arena_(arena), sizes_(arena.take<Size>(job.sizes.size())),
          trial_(arena.take<snug_tile>(job.sizes.size())), waiting_(arena, kPhotosPerPass),
          spaces_(job, kPhotosPerPass, arena) {}

    Failure run() {
        if (arena_.failed()) return kOutOfMemory;
        std::ranges::transform(job_.sizes, sizes_.begin(), [&](Size size) {
            return fits(size, job_.room) ? size : largest_within(size, job_.room);
        });
        const bool keeps_order = job_.options.keep_order;
        keep_trial_if_below(keeps_order ? run_in_order(0) : run_pass(0), SIZE_MAX);
        bool goes_on = job_.report(0.3);
        // The packer knows no limit on a page's count.
        if (goes_on && !keeps_order && job_.page_count > 1 && job_.options.per_page == 0) {
            if (const Failure failure = run_packer()) return failure;
            goes_on = job_.report(0.7);
        }
        if (const int32_t tolerance = job_.options.tolerance; goes_on && tolerance > 0)
            keep_trial_if_below(keeps_order ? run_in_order(tolerance) : run_pass(tolerance), job_.page_count);
        if (goes_on && !keeps_order && job_.options.per_page > 0) deal_evenly();
        if (!keeps_order && !arena_.failed()) level_pages(job_, sizes_, spaces_, arena_);
        if (!arena_.failed()) spread_out(job_, arena_);
        if (arena_.failed()) return kOutOfMemory;
        if (goes_on) job_.report(1);
        return {};
    }

  private:
    void set_trial(size_t photo, int32_t page, Rect place) {
        trial_[photo] = {page, place, {0, 0, job_.sizes[photo].w, job_.sizes[photo].h}};
    }

    bool keep_trial_if_below(size_t page_count, size_t limit) {
        if (page_count >= limit) return false;
        std::ranges::copy(trial_, job_.tiles.begin());
        job_.page_count = page_count;
        return true;
    }

    // Largest first, one page after another. The seed orders photos of equal area. Returns the page count.
    // With a `share`, a page aims to take no more than that multiple of its even part of what is left.
    size_t run_pass(int32_t tolerance, double share = HUGE_VAL) {
        Random random(job_.options.seed);
        double area_left = 0;
        for (const Size size : sizes_) area_left += double(area(size));
        size_t page = 0;
        for (size_t first = 0; first < sizes_.size(); first += kPhotosPerPass) {
            for (size_t i = first; i < std::min(first + kPhotosPerPass, sizes_.size()); ++i)
                waiting_.push({uint64_t(area(sizes_[i])) << 16 | random.below(1 << 16), uint32_t(i)});
            sort_falling(waiting_.span(), arena_);
            for (; !waiting_.empty(); ++page) {
                const auto pages_left = double(std::max(job_.page_count, page + 1) - page);
                area_left -=
                    fill_page(int32_t(page), tolerance, share * std::max(area_left, 1.0) / pages_left);
            }
        }
        return page;
    }

    // Each page takes as many of the next photos as it can. Returns the page count.
    size_t run_in_order(int32_t tolerance) {
        int32_t page = 0;
        for (size_t first = 0; first < sizes_.size(); ++page) {
            const auto all_fit = [&](size_t count) {
                for (size_t i = first; i < first + count; ++i)
                    waiting_.push({uint64_t(area(sizes_[i])), uint32_t(i)});
                sort_falling(waiting_.span(), arena_);
                fill_page(page, tolerance, HUGE_VAL);
                const bool has_fitted = waiting_.empty();
                waiting_.clear();
                return has_fitted;
            };
            size_t count = 1;
            // Doubles the count while they fit, and then bisects.
            for (size_t most = std::min(sizes_.size() - first, kPhotosPerPass); count < most;) {
                const size_t tried = std::min(2 * count, (count + most + 1) / 2);
                if (all_fit(tried))
                    count = tried;
                else
                    most = tried - 1;
            }
            all_fit(count);
            first += count;
        }
        return size_t(page);
    }

    // Returns the area of the photos that it took.
    double fill_page(int32_t page, int32_t tolerance, double budget) {
        spaces_.clear();
        size_t vacancies = job_.options.per_page > 0 ? size_t(job_.options.per_page) : waiting_.size();
        const auto area_of = [&](const Keyed &photo) { return double(area(sizes_[photo.index])); };
        const double smallest = area_of(waiting_.back());
        double taken = 0;
        size_t seen = 0;
        size_t left = 0;
        for (const Keyed photo : waiting_) {
            // The other vacancies must still be filled: from the smallest photos, if the budget runs out.
            const bool is_among_last = ++seen + vacancies > waiting_.size();
            const bool is_wanted =
                vacancies > 0 && (taken == 0 || is_among_last ||
                                  taken + area_of(photo) + smallest * double(vacancies - 1) <= budget);
            const std::optional<Rect> place =
                is_wanted ? spaces_.find(sizes_[photo.index], tolerance) : std::nullopt;
            if (!place) {
                waiting_[left++] = photo;
                continue;
            }
            spaces_.occupy(*place);
            set_trial(photo.index, page, *place);
            taken += area_of(photo);
            --vacancies;
        }
        waiting_.truncate(left);
        return taken;
    }

    // Where a page's count is the limit, largest first would leave only small photos for the last pages.
    void deal_evenly() {
        for (const double share : {1.0, 1.15, 1.3})
            if (keep_trial_if_below(run_pass(0, share), job_.page_count + 1)) return;
    }

    Failure run_packer() {
        snug_pack_options options = snug_pack_defaults();
        options.width = job_.room.w;
        options.height = job_.room.h;
        options.gap = job_.options.gap;
        options.seed = job_.options.seed;
        options.threads = job_.options.threads;
        options.allocator = job_.options.allocator;
        snug_layout layout;
        if (const snug_status status = snug_pack(sizes_.data(), sizes_.size(), &options, &layout))
            return {status, layout.error_text, layout.error_item};
        for (size_t i = 0; i < sizes_.size(); ++i) {
            const snug_placement &at = layout.placements[i];
            set_trial(i, at.page, {at.x, at.y, sizes_[i].w, sizes_[i].h});
        }
        keep_trial_if_below(layout.page_count, job_.page_count);
        snug_layout_free(&layout);
        return {};
    }

    Job &job_;
    Arena &arena_;
    std::span<Size> sizes_; // shrunk to the page
    std::span<snug_tile> trial_;
    List<Keyed> waiting_;
    Spaces spaces_;
};

} // namespace

Failure keep_sizes(Job &job, Arena &arena) { return NativePages(job, arena).run(); }

} // namespace snug::detail::mosaic
