#include "pack/exact/prover.h"

#include <tuple>

namespace snug::detail::exact {
namespace {

constexpr int64_t kWorkPerStep = 500'000;
constexpr int64_t kEasyBox = 200'000;

int64_t area_to_beat(const Solution &known) { return known.is_one_whole_page() ? known.page_area : kNoPage; }

// The tree is far smaller if x runs along the side that fewer items span.
bool is_better_transposed(const Pool &pool, Size box) {
    double widths = 0;
    double heights = 0;
    for (const Kind &kind : pool.kinds) {
        const double weight = double(area(kind.size)) * kind.count;
        const double mean = (kind.size.w + kind.size.h) / 2.0;
        widths += weight * (kind.turnable ? mean : kind.size.w);
        heights += weight * (kind.turnable ? mean : kind.size.h);
    }
    return box.w * heights > box.h * widths;
}

} // namespace

bool Prover::can_take(const Request &request, const Pool &pool) {
    return request.options.pin_count == 0 && pool.item_count > 0 && pool.item_count <= kMaxPieces;
}

Prover::Prover(const Request &request, const Pool &pool, const Solution &known, Arena &arena)
    : box_search_(pool, arena), pool_(pool), rules_(request.rules), solution_(arena, request, pool),
      frontier_(pool, rules_, area_to_beat(known), arena) {
    if (arena.failed()) return;
    const std::span<const Size> boxes = frontier_.largest_within(area_to_beat(known) - 1);
    if (boxes.empty()) return;
    for (const bool transpose : {false, true})
        piece_orders_[size_t(transpose)].emplace(pool, Size{boxes.front().w, boxes.back().h}, transpose,
                                                 arena);
}

int64_t Prover::least_area(const Solution &known) const {
    return std::min(frontier_.least_area(), area_to_beat(known));
}

// A sweep tries only the tallest box of each width up to some area. Long strides spare many easy boxes, but a
// hard box gets much harder with each bit of slack.
bool Prover::plan_sweep(int64_t area_to_beat) {
    const int64_t least = frontier_.least_area();
    if (least >= area_to_beat) return false;
    stride_ = std::clamp(hardest_box_ < kEasyBox ? 2 * stride_ : stride_ / 2, least / 256, least / 32);
    hardest_box_ = 0;
    // While no page is known to hold everything, the first question is whether any does.
    sweep_ = frontier_.largest_within(area_to_beat == kNoPage ? kNoPage - 1
                                                              : std::min(least + stride_, area_to_beat - 1));
    std::ranges::sort(sweep_, {}, [&](Size box) { return std::tuple(frontier_.page_area(box), box.w); });
    work_ += 4 * int64_t(frontier_.width_count());
    return true;
}

void Prover::start_box() {
    piece_order_ = &*piece_orders_[size_t(is_better_transposed(pool_, sweep_.front()))];
    box_search_.start({piece_order_, transposed(sweep_.front(), piece_order_->is_transposed)});
}

void Prover::keep_layout() {
    solution_.clear();
    for (size_t i = 0; i < piece_order_->pieces.size(); ++i) {
        const Rect rect = transposed(box_search_.rects()[i], piece_order_->is_transposed);
        const uint32_t kind = piece_order_->pieces[i].kind;
        solution_.runs.push({kind, rect.x, rect.y, 1, rect.w != pool_.kinds[kind].size.w, false});
    }
    solution_.end_page(*rules_.page_around(pool_.extent_of(solution_.runs.span())));
    solution_.left_out_area = 0;
}

bool Prover::step(const Solution &known, size_t threads, Stop &stop) {
    for (const int64_t limit = work_ + kWorkPerStep; work_ < limit && !stop.is_due();) {
        const int64_t to_beat = std::min(area_to_beat(known), area_to_beat(solution_));
        if (sweep_.empty() || frontier_.page_area(sweep_.front()) >= to_beat) {
            piece_order_ = nullptr;
            sweep_ = {};
            if (!plan_sweep(to_beat)) return false;
        }
        if (frontier_.is_ruled_out(sweep_.front())) {
            sweep_ = sweep_.subspan(1);
            continue;
        }
        if (!piece_order_) start_box();
        const int64_t before = box_search_.work();
        const Verdict verdict = box_search_.run_round(threads, stop);
        work_ += box_search_.work() - before;
        hardest_box_ = std::max(hardest_box_, box_search_.work());
        if (verdict == Verdict::kFits) keep_layout();
        if (verdict == Verdict::kCannotFit) frontier_.rule_out(sweep_.front());
        if (verdict != Verdict::kOpen) piece_order_ = nullptr;
    }
    return true;
}

} // namespace snug::detail::exact
