// snug_tilt: check the request, pack upright, then search for something better.
#include "base/parallel.h"
#include "pack/problem/output.h"
#include "tilt/search.h"

namespace snug::detail::tilt {
namespace {

// By effort. Some 70 million take a second.
constexpr std::array<int64_t, 4> kWorkByEffort{7'000'000, 70'000'000, 700'000'000, 700'000'000};
// Beyond so many items, tilting seldom beats the upright search.
constexpr size_t kFewItems = 30;

const char *refusal(const snug_pack_options &options) {
    if (options.max_pages > 1) return "tilted items go on one page, so the page count cannot be above 1";
    if (options.algorithm != SNUG_ALGORITHM_AUTO) return "a named algorithm cannot tilt items";
    if (options.pin_count > 0) return "items cannot be pinned among tilted ones";
    if (options.rotatable != nullptr) return "all items may tilt, so rotatable cannot be given";
    return nullptr;
}

class Tilter {
  public:
    // `items` are those of `sizes` that take room.
    Tilter(std::span<const Size> sizes, std::span<const Size> items, const snug_pack_options &options,
           const PageRules &rules, Arena &arena)
        : sizes_(sizes), items_(items), options_(options), limit_(rules.limit), arena_(arena),
          stop_(options.time_limit), pages_(items, rules, options) {
        for (const Size item : items) item_area_ += double(area(item));
    }

    // `out` has room for the poses.
    Failure run(snug_tilt_layout &out) {
        for (size_t i = 0; i < sizes_.size(); ++i)
            if (area(sizes_[i]) > 0 && !fits_tilted(sizes_[i], pages_.room_in(limit_)))
                return {SNUG_ERROR_CANNOT_FIT, "an item is larger than the page at every angle", i};
        if (const char *obstacle = pages_.obstacle_to(limit_)) return {SNUG_ERROR_CANNOT_FIT, obstacle};
        if (const Failure failure = pack_upright(out)) return failure;
        if (may_tilt()) search(out);
        if (arena_.failed()) return kOutOfMemory;
        if (area(out.page) == 0) return {SNUG_ERROR_NOT_FOUND, why_not_found()};

        out.waste = 1 - item_area_ / double(area(out.page));
        out.lower_bound_area = items_.empty() ? area(out.page) : pages_.least_area(area(out.page));
        out.proved_optimal = out.lower_bound_area == area(out.page);
        out.stopped_early |= stop_.was_requested();
        if (!stop_.was_requested()) report({1, out.waste, 1});
        return {};
    }

  private:
    bool may_tilt() const { return !items_.empty() && items_.size() <= SNUG_MAX_TILTED_ITEMS; }
    // Of the time limit and of the progress.
    double upright_share() const { return !may_tilt() ? 1 : items_.size() > kFewItems ? 0.5 : 0.1; }

    const char *why_not_found() const {
        if (!may_tilt()) return "no upright layout was found, and over 200 items are not tilted";
        Random random;
        return pages_.any(kAnyArea, random)
                   ? "no layout was found in the time"
                   : "no upright layout was found, and the aspect limit leaves no page to tilt on";
    }

    void report(const snug_progress &progress) {
        if (options_.progress && !options_.progress(&progress, options_.progress_user)) stop_.request();
    }

    // Leaves the page empty if not all items fit.
    Failure pack_upright(snug_tilt_layout &out) {
        snug_pack_options options = options_;
        options.rotate = true;
        options.max_pages = 1;
        options.groups = nullptr;
        options.time_limit *= upright_share();
        options.progress_user = this;
        options.progress = [](const snug_progress *progress, void *user) {
            Tilter &self = *static_cast<Tilter *>(user);
            self.report(
                {0.99 * self.upright_share() * progress->done, progress->waste, progress->page_count});
            return !self.stop_.was_requested();
        };
        snug_layout upright;
        const snug_status status = snug_pack(sizes_.data(), sizes_.size(), &options, &upright);
        if (status == SNUG_ERROR_ITEM_TOO_LARGE) return {};
        if (status != SNUG_OK) return {status, upright.error_text, upright.error_item};
        if (upright.left_out_count == 0) {
            out.page = upright.pages[0];
            out.stopped_early = upright.stopped_early;
            for (size_t i = 0; i < sizes_.size(); ++i)
                out.poses[i] = snug_pose_of(sizes_[i], upright.placements[i]);
        }
        snug_layout_free(&upright);
        return {};
    }

    void search(snug_tilt_layout &out) {
        Search search(items_, pages_, options_, arena_);
        if (arena_.failed()) return;
        if (area(out.page) > 0) {
            search.start_from(out.page);
            for (size_t i = 0, item = 0; i < sizes_.size(); ++i)
                if (area(sizes_[i]) > 0) search.start_from(item++, out.poses[i]);
        }
        const int64_t upright_area = search.page_area();
        run_rounds(search);
        if (search.page_area() == upright_area) return;
        search.straighten();
        out.page = search.page();
        const snug_placement corner{options_.border, options_.border, 0, false};
        for (size_t i = 0, item = 0; i < sizes_.size(); ++i)
            out.poses[i] = area(sizes_[i]) > 0 ? search.pose(item++) : snug_pose_of(sizes_[i], corner);
    }

    void run_rounds(Search &search) {
        const size_t threads = thread_count(options_.threads);
        // A handful of items have few arrangements.
        const int64_t budget =
            kWorkByEffort[options_.effort] * std::min<int64_t>(std::ssize(items_), 10) / 10;
        while (!stop_.is_due() && (stop_.is_timed() || search.work() < budget) &&
               search.run_round(threads, stop_)) {
            const double share = upright_share();
            const double done = stop_.is_timed()
                                    ? std::max(share, stop_.time_used())
                                    : share + (1 - share) * double(search.work()) / double(budget);
            const bool is_found = area(search.page()) > 0;
            report({std::min(done, 0.99), is_found ? 1 - item_area_ / double(search.page_area()) : 1,
                    size_t(is_found)});
        }
    }

    std::span<const Size> sizes_, items_;
    const snug_pack_options &options_;
    Size limit_;
    Arena &arena_;
    Stop stop_;
    Pages pages_;
    double item_area_ = 0;
};

Failure tilt(const Size *sizes, size_t count, const snug_pack_options &options, snug_tilt_layout &out) {
    if (const Failure failure = check_call(sizes, count, options)) return failure;
    PageRules rules;
    if (const Failure failure = read_rules(options, rules)) return failure;
    if (const char *text = refusal(options)) return {SNUG_ERROR_CONTRADICTION, text};
    if (count == 0) {
        out.proved_optimal = true;
        return {};
    }
    Memory memory(options.allocator);
    Arena arena(memory);
    List<Size> items(arena, count);
    if (arena.failed()) return kOutOfMemory;
    for (size_t i = 0; i < count; ++i) {
        if (const Failure failure = check_size(sizes[i], i)) return failure;
        if (area(sizes[i]) > 0) items.push(sizes[i]);
    }
    out.poses = reinterpret_cast<snug_pose *>(
        allocate_storage(options.allocator, count * sizeof(snug_pose), out.storage));
    if (!out.poses) return kOutOfMemory;
    return Tilter({sizes, count}, items.span(), options, rules, arena).run(out);
}

} // namespace
} // namespace snug::detail::tilt

snug_status snug_tilt(const snug_size *sizes, size_t count, const snug_pack_options *options,
                      snug_tilt_layout *out) {
    return snug::detail::fill_result(out, snug_tilt_layout_free, [&](snug_tilt_layout &result) {
        return snug::detail::tilt::tilt(sizes, count, options ? *options : snug_pack_defaults(), result);
    });
}

snug_pose snug_pose_of(snug_size size, snug_placement at) {
    const snug_size covered = snug::detail::transposed(size, at.rotated);
    return {at.x + covered.w / 2.0, at.y + covered.h / 2.0, at.rotated ? 90.0 : 0.0};
}

void snug_tilt_layout_free(snug_tilt_layout *layout) {
    if (!layout) return;
    snug::detail::release_storage(layout->storage);
    *layout = {};
    layout->error_item = SNUG_NO_ITEM;
}
