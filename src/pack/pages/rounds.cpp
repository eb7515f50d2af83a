#include "pack/pages/rounds.h"

#include "base/parallel.h"

#include <memory>
#include <numeric>

namespace snug::detail {
namespace {

constexpr size_t kMaxBatches = 256;
constexpr size_t kMaxWaiting = 256;
constexpr size_t kMaxBatchItems = 32768;
constexpr size_t kMinRuinedItems = 512;
constexpr int64_t kWorkPerRuinedItem = 100'000; // a batch that gets less cannot settle

class BatchRound {
  public:
    BatchRound(const Round &round, const Request &request, const Pool &pool, Solution &solution, Arena &arena)
        : round_(round), request_(request), pool_(pool), solution_(solution), arena_(arena),
          random_(round.budget.seed), batches_(arena, kMaxBatches),
          deck_(arena.take<uint32_t>(solution.pages.size())) {
        std::iota(deck_.begin(), deck_.end(), 0U);
    }

    void deal() {
        const size_t most =
            size_t(std::clamp<int64_t>(round_.most_work / round_.budget.work, 1, kMaxBatches));
        if (round_.way == Rework::kShrink) return deal_wasteful_pages();
        const std::span<const Kind> waiting = list_waiting();
        // Batches that share pages or the waiting items are rivals, so those come only as the threads need
        // them.
        while (!arena_.failed() && !batches_.full()) {
            const bool is_rival = dealt_ == deck_.size() || !waiting.empty();
            if (batches_.size() >= round_.batch_count && (is_rival || batches_.size() >= most)) break;
            if (is_rival) dealt_ = 0;
            add_batch(draw_pages(), waiting);
        }
    }

    void rework_all(const SearchContext &context) {
        const SearchContext alone{context.kernels, context.stop, 1, context.algorithm, nullptr};
        parallel_for(batches_.size(), context.threads, [&](size_t i, bool is_caller) {
            Arena own(arena_.memory());
            Batch &batch = *batches_[i];
            const size_t least_pages = batch.size() == deck_.size() ? round_.least_pages : 1;
            const Budget budget{round_.budget.work, scramble(round_.budget.seed + i), true};
            rework(batch, round_.way, least_pages, budget, alone, is_caller ? arena_ : own);
        });
    }

    // Of rivals, the one that gained most is taken.
    void put_back() {
        const std::span<Source> sources = arena_.take<Source>(deck_.size(), {});
        const std::span<uint32_t> order = arena_.take<uint32_t>(batches_.size());
        if (arena_.failed()) return;
        std::iota(order.begin(), order.end(), 0U);
        std::ranges::sort(order, {}, [&](uint32_t i) { return std::pair(batches_[i]->change(), i); });
        std::optional<int64_t> left_out_area;
        for (const uint32_t index : order) {
            const Batch &batch = *batches_[index];
            const auto is_taken = [&](uint32_t number) { return sources[number].batch != nullptr; };
            if (batch.change() == Batch::Cost{} || std::ranges::any_of(batch.numbers(), is_taken)) continue;
            for (size_t i = 0; i < batch.size(); ++i) sources[batch.numbers()[i]] = {&batch, i};
            left_out_area = solution_.left_out_area + batch.change()[0];
            if (!batch.waiting().empty()) break;
        }
        if (left_out_area) rebuild(sources, *left_out_area);
    }

    size_t batch_count() const { return batches_.size(); }

  private:
    struct Source {
        const Batch *batch; // null: the page stays as it is
        size_t page;
    };

    // A random stretch of the kinds that are left out, if they are too many.
    std::span<const Kind> list_waiting() {
        if (solution_.left_out_area == 0 || round_.way > Rework::kRefitForFewer) return {};
        List<Kind> waiting(arena_, kMaxWaiting);
        const std::span<uint16_t> placed = arena_.take<uint16_t>(pool_.kinds.size(), 0);
        if (arena_.failed()) return {};
        for (const Run &run : solution_.runs) placed[run.kind] += run.count;
        size_t room = kMaxWaiting;
        for (size_t i = 0, first = random_.below(placed.size()); i < placed.size() && room > 0; ++i) {
            const auto kind = uint32_t((first + i) % placed.size());
            const size_t count =
                std::min({size_t(pool_.kinds[kind].count - placed[kind]), room, kMaxWaiting / 4});
            if (count == 0 || pool_.kinds[kind].group != 0) continue;
            waiting.push(pool_.listed(kind, uint16_t(count)));
            room -= count;
        }
        return waiting.span();
    }

    bool refits() const {
        return round_.way == Rework::kRefitForFewer || round_.way == Rework::kRefitForSmaller;
    }

    size_t items_per_batch() const {
        const auto affordable = size_t(round_.budget.work / kWorkPerRuinedItem);
        return refits() ? kMaxTightItems : std::clamp(affordable, kMinRuinedItems, kMaxBatchItems);
    }

    // Random pages from `dealt_` on, as many as suit one batch. None if the first is too full for any.
    std::span<const uint32_t> draw_pages() {
        const size_t first = dealt_;
        for (size_t items = 0; dealt_ < deck_.size(); ++dealt_) {
            std::swap(deck_[dealt_], deck_[dealt_ + random_.below(deck_.size() - dealt_)]);
            for (const Run &run : solution_.runs_on(deck_[dealt_])) items += run.count;
            const bool is_needed = dealt_ - first < 2 && !refits();
            if (items > (is_needed ? kMaxBatchItems : items_per_batch())) break;
        }
        const std::span<const uint32_t> drawn = deck_.subspan(first, dealt_ - first);
        dealt_ += size_t(drawn.empty());
        return drawn;
    }

    // A page's chance goes by its waste.
    void deal_wasteful_pages() {
        const std::span<int64_t> sums = arena_.take<int64_t>(deck_.size());
        if (arena_.failed()) return;
        int64_t sum = 0;
        for (size_t i = 0; i < sums.size(); ++i)
            sums[i] = sum += area(request_.rules.box_of(solution_.pages[i].size)) -
                             pool_.area_of(solution_.runs_on(i)) + 1;
        for (size_t i = 0; i < round_.batch_count; ++i) {
            const auto drawn = std::ranges::upper_bound(sums, int64_t(random_.next() % uint64_t(sum)));
            add_batch(deck_.subspan(size_t(drawn - sums.begin()), 1), {});
        }
    }

    void add_batch(std::span<const uint32_t> pages, std::span<const Kind> waiting) {
        const std::span<uint32_t> numbers = arena_.take<uint32_t>(pages.size());
        const std::span<Batch> room = arena_.take<Batch>(1);
        if (arena_.failed()) return;
        std::ranges::copy(pages, numbers.begin());
        batches_.push(std::construct_at(room.data(), request_, pool_, solution_, numbers, waiting, arena_));
    }

    // The emptiest page comes last, as it does when pages are filled in turn.
    void rebuild(std::span<const Source> sources, int64_t left_out_area) {
        Solution whole(arena_, pool_.item_count, sources.size());
        if (arena_.failed()) return;
        const auto page_at = [&](size_t i) {
            const Source &from = sources[i];
            return from.batch ? std::pair(from.batch->page(from.page), from.batch->runs(from.page))
                              : std::pair(solution_.pages[i].size, solution_.runs_on(i));
        };
        const auto add = [&](size_t i) {
            const auto [size, runs] = page_at(i);
            whole.runs.append(runs);
            if (size.w > 0) whole.end_page(size);
        };
        size_t last = sources.size() - 1;
        int64_t least = INT64_MAX;
        for (auto i = size_t(request_.pinned_page_count); i < sources.size(); ++i) {
            const int64_t fill = pool_.area_of(page_at(i).second);
            if (fill == 0 || fill > least) continue;
            least = fill;
            last = i;
        }
        for (size_t i = 0; i < sources.size(); ++i)
            if (i != last) add(i);
        add(last);
        whole.left_out_area = left_out_area;
        solution_.copy_from(whole);
    }

    const Round &round_;
    const Request &request_;
    const Pool &pool_;
    Solution &solution_;
    Arena &arena_;
    Random random_;
    List<Batch *> batches_;
    std::span<uint32_t> deck_; // the pages' numbers
    size_t dealt_ = 0;
};

} // namespace

int64_t run_round(const Round &round, const Request &request, const Pool &pool, const SearchContext &context,
                  Solution &solution, Arena &arena) {
    const Arena::Scope scope(arena);
    BatchRound batches(round, request, pool, solution, arena);
    if (!arena.failed()) batches.deal();
    if (!arena.failed()) batches.rework_all(context);
    if (!arena.failed()) batches.put_back();
    return int64_t(batches.batch_count()) * round.budget.work + int64_t(10 * solution.runs.size());
}

} // namespace snug::detail
