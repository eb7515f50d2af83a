#include "pack/pages/groups.h"

namespace snug::detail {
namespace {

constexpr int kMaxRounds = 12;
constexpr int64_t kWorkBeforeRefusing = 50'000'000;

class GroupChooser {
  public:
    GroupChooser(std::span<const Rect> pins, RemainingItems &remaining, size_t most_kinds, Arena &arena)
        : pins_(pins), remaining_(remaining), arena_(arena), chosen_(arena, most_kinds),
          runs_(arena, remaining.items_left()) {}

    List<Kind> &chosen() { return chosen_; }
    std::span<const Run> runs() const { return runs_.span(); }

    // Keeps the layout if all the chosen kinds fit.
    bool try_chosen(Size box, Budget budget, const SearchContext &context) {
        const Arena::Scope scope(arena_);
        List<Kind> kinds(arena_, chosen_.size());
        if (arena_.failed()) return false;
        kinds.append(chosen_.span());
        const Pool pool(merge_equal(kinds.span()), pins_);
        if (pool.item_area + pool.obstacle_area > area(box)) return false;
        const std::optional<PageLayout> found =
            search(pool, {.aim = Goal::Aim::kFullestPage, .rules = {}, .box = box}, budget, context, arena_);
        if (!found || pool.area_of(found->runs) != pool.item_area) return false;
        used_area_ = pool.item_area + pool.obstacle_area;
        runs_.clear();
        runs_.append(pool.by_source(found->runs));
        return true;
    }

    // Adds the largest groups whose area fits a share of what is free, and halves the share when they fail.
    void add_groups(size_t from, Size box, Budget budget, const SearchContext &context) {
        const std::span<const RemainingItems::Group> groups = remaining_.free_groups();
        if (chosen_.empty()) used_area_ = Pool({}, pins_).obstacle_area;
        int64_t share = 256; // in 256ths
        for (int round = 0; round < kMaxRounds && !arena_.failed(); ++round) {
            const size_t before = chosen_.size();
            int64_t room = (area(box) - used_area_) * share / 256;
            size_t first_added = groups.size();
            size_t last_added = 0;
            size_t next = from;
            while ((next = largest_within(room, next)) < groups.size()) {
                first_added = std::min(first_added, next);
                remaining_.list_group(groups[next], chosen_);
                room -= groups[next].area;
                last_added = next++;
            }
            if (chosen_.size() == before) return;
            if (try_chosen(box, {budget.work / kMaxRounds, budget.seed}, context)) {
                from = last_added + 1;
                continue;
            }
            chosen_.truncate(before);
            if (first_added == last_added)
                from = first_added + 1;
            else
                share -= std::min(share / 2, std::max<int64_t>(2 * (256 - share), 8));
        }
    }

    // The first layout that fits is full of holes, which only the smallest loose items could use. The lowest
    // strip leaves them one whole space.
    void compact(Size box, Budget budget, const SearchContext &context) {
        if (chosen_.empty() || !pins_.empty() || used_area_ > area(box) / 32 * 31) return;
        const Arena::Scope scope(arena_);
        const Pool pool(merge_equal(chosen_.span()), {});
        const Goal goal{.rules = {.limit = box, .fixed_width = true}, .least_area = pool.item_area};
        const std::optional<PageLayout> found = search(pool, goal, budget, context, arena_);
        if (!found) return;
        runs_.clear();
        runs_.append(pool.by_source(found->runs));
    }

  private:
    size_t largest_within(int64_t room, size_t from) {
        const auto groups = remaining_.free_groups();
        const auto first =
            std::ranges::partition_point(groups, [&](const auto &group) { return group.area > room; });
        return remaining_.next_free_group(std::max(from, size_t(first - groups.begin())));
    }

    std::span<const Rect> pins_;
    RemainingItems &remaining_;
    Arena &arena_;
    List<Kind> chosen_;
    List<Run> runs_;
    int64_t used_area_ = 0;
};

// The lengths that these kinds force on a page: they fit the usual box in no orientation.
Size forced_by(std::span<const Kind> kinds, Size usual, Size limit, Size forced) {
    for (const Kind &kind : kinds) {
        if (fits(kind, usual)) continue;
        const Size size = transposed(kind.size, !fits(kind.size, limit));
        forced = {std::max(forced.w, size.w), std::max(forced.h, size.h)};
    }
    return forced;
}

} // namespace

SNUG_COLD PageStart start_page(int32_t number, const Request &request, RemainingItems &remaining,
                               size_t most_kinds, Budget budget, const SearchContext &context, Arena &arena) {
    const PageRules &rules = request.rules;
    const std::span<const Rect> pins = request.pins_on(number);
    const Size pinned = Pool({}, pins).longest;
    const Size usual = rules.largest_box();
    const std::span<const RemainingItems::Group> tied = remaining.groups_tied_to(number);
    const std::optional<uint32_t> long_kind = remaining.first_loose_beyond(usual);
    size_t next_group = remaining.next_free_group(0);
    const bool has_free_groups = next_group < remaining.free_groups().size();
    PageStart start{rules.largest_page(pinned), {}, {}};
    if (tied.empty() && !long_kind && !has_free_groups) return start;

    GroupChooser chooser(pins, remaining, most_kinds, arena);
    if (arena.failed()) return start;
    // The lead must be placed. Beside pins only a group tied to them has to be; the others can wait.
    List<Kind> &lead = chooser.chosen();
    for (const RemainingItems::Group &group : tied) remaining.list_group(group, lead);
    if (lead.empty() && pins.empty()) {
        if (has_free_groups)
            remaining.list_group(remaining.free_groups()[next_group++], lead);
        else if (long_kind)
            lead.push(remaining.listed(*long_kind, 1));
    }
    start.page = rules.largest_page(forced_by(lead.span(), usual, rules.box_of(rules.limit), pinned));
    const Size box = rules.box_of(start.page);
    // Beside pins, a long item leads if it happens to fit.
    if (lead.empty() && long_kind) {
        lead.push(remaining.listed(*long_kind, 1));
        const Size longer =
            rules.largest_page(forced_by(lead.span(), usual, rules.box_of(rules.limit), pinned));
        if (chooser.try_chosen(rules.box_of(longer), budget, context)) return {longer, chooser.runs(), {}};
        lead.clear();
    }
    // A refusal must not depend on the clock, and the search ends as soon as the lead fits.
    Stop never(0);
    const SearchContext patient{context.kernels, never, context.threads, context.algorithm, nullptr};
    if (!lead.empty() &&
        !chooser.try_chosen(box, {std::max(budget.work, kWorkBeforeRefusing), budget.seed}, patient)) {
        start.unplaceable_kind = lead[0].source;
        return start;
    }
    chooser.add_groups(next_group, box, budget, context);
    if (kHasBestEffort && budget.restarts) chooser.compact(box, budget, context);
    start.runs = chooser.runs();
    return start;
}

} // namespace snug::detail
