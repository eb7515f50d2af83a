// If a skyline can be completed, it can be with every piece dropped as far as it goes. The floor of a valley
// then either bears a leftmost piece or stays empty up to its lower rim. What is passed over is wasted, and
// each column knows exactly how much it can waste.
#include "pack/exact/y_search.h"

namespace snug::detail::exact {
namespace {

template <class Columns> bool waste_up_to(int32_t top, Columns columns) {
    for (auto &column : columns) {
        column.spare -= top - column.top;
        column.top = top;
        if (column.spare < 0) return false;
    }
    return true;
}

} // namespace

// A step places a piece or fills a valley. Valleys arise only at a piece's edges and where a column ends.
YSearch::YSearch(size_t most_rects, Arena &arena)
    : columns_(arena.take<Column>((6 * most_rects + 2) * (2 * most_rects + 1))),
      steps_(arena, 6 * most_rects + 1) {}

void YSearch::start(std::span<Rect> rects, int32_t height) {
    std::array<int32_t, 2 * kMaxPieces> all_edges{};
    for (size_t i = 0; i < rects.size(); ++i) {
        all_edges[2 * i] = rects[i].x;
        all_edges[2 * i + 1] = rects[i].x + rects[i].w;
    }
    std::span<int32_t> edges = std::span(all_edges).first(2 * rects.size());
    std::ranges::sort(edges);
    edges = edges.first(size_t(std::unique(edges.begin(), edges.end()) - edges.begin()));
    const auto column_at = [&](int32_t x) {
        return uint8_t(std::ranges::upper_bound(edges, x) - edges.begin());
    };

    rects_ = rects;
    width_ = edges.size() + 1;
    const std::span<Column> columns = columns_at(0);
    std::ranges::fill(columns, Column{kWall, height, 0});
    Mask all = 0;
    for (size_t i = 0; i < rects.size(); ++i) {
        all |= bit(i);
        begin_[i] = column_at(rects[i].x);
        end_[i] = column_at(rects[i].x + rects[i].w);
        for (size_t c = begin_[i]; c < end_[i]; ++c)
            columns[c] = {0, columns[c].spare - rects[i].h, columns[c].pieces | bit(i)};
        earlier_twins_[i] = 0;
        for (size_t j = 0; j < i; ++j)
            if (begin_[j] == begin_[i] && end_[j] == end_[i] && rects[j].h == rects[i].h)
                earlier_twins_[i] |= bit(j);
    }
    steps_.clear();
    open_step(all);
}

// Takes the valley with the fewest choices.
void YSearch::open_step(Mask unplaced) {
    const std::span<const Column> columns = columns_at(steps_.size());
    Step best{};
    int fewest = INT32_MAX;
    for (size_t begin = 1, end = 1; begin + 1 < width_; begin = end) {
        const int32_t floor = columns[begin].top;
        Mask inside = 0;
        for (; end + 1 < width_ && columns[end].top == floor; ++end) inside |= columns[end].pieces;
        if (columns[begin - 1].top <= floor || columns[end].top <= floor) continue;
        inside &= ~(columns[begin - 1].pieces | columns[end].pieces);
        if (const int choices = std::popcount(inside); choices < fewest) {
            fewest = choices;
            best = {unplaced, inside, begin, end, true};
        }
    }
    steps_.push(best);
}

bool YSearch::place(size_t piece, const Step &step, std::span<Column> columns) {
    Rect &rect = rects_[piece];
    rect.y = columns[step.begin].top;
    for (size_t c = begin_[piece]; c < end_[piece]; ++c) {
        columns[c].pieces &= ~bit(piece);
        columns[c].top = columns[c].pieces == 0 ? kWall : rect.y + rect.h;
    }
    return waste_up_to(std::min(columns[step.begin - 1].top, columns[begin_[piece]].top),
                       columns.subspan(step.begin, begin_[piece] - step.begin));
}

Verdict YSearch::run(int64_t &work, int64_t limit) {
    while (!steps_.empty()) {
        if (work >= limit) return Verdict::kOpen;
        Step &step = steps_.back();
        if (step.untried == 0 && !step.may_stay_empty) {
            steps_.truncate(steps_.size() - 1);
            continue;
        }
        work += int64_t(width_) / 4 + 2;
        const std::span<Column> columns = columns_at(steps_.size());
        std::ranges::copy(columns_at(steps_.size() - 1), columns.begin());
        if (step.untried == 0) {
            step.may_stay_empty = false;
            if (waste_up_to(std::min(columns[step.begin - 1].top, columns[step.end].top),
                            columns.subspan(step.begin, step.end - step.begin)))
                open_step(step.unplaced);
            continue;
        }
        const size_t piece = first_of(step.untried);
        step.untried = without_first(step.untried);
        if ((earlier_twins_[piece] & step.unplaced) != 0 || !place(piece, step, columns)) continue;
        if (step.unplaced == bit(piece)) return Verdict::kFits;
        open_step(step.unplaced & ~bit(piece));
    }
    return Verdict::kCannotFit;
}

} // namespace snug::detail::exact
