#include "pack/fill/free_rects.h"

#include <array>
#include <bit>
#include <utility>

namespace snug::detail {
namespace {

constexpr size_t kMaxRects = 8192;  // beyond that, the smaller ones are forgotten
constexpr size_t kMaxPerSide = 128; // pieces, or neighbours, along one side of a placed rectangle
constexpr size_t kSides = 4;

bool contains(Edges outer, Edges inner) {
    // A negative difference sets the sign bit: one branch in place of four.
    return ((inner.left - outer.left) | (inner.top - outer.top) | (outer.right - inner.right) |
            (outer.bottom - inner.bottom)) >= 0;
}

// What lies along one side of a placed rectangle.
struct Side {
    Edges *pieces;
    Edges *neighbours;
    size_t piece_count = 0;
    size_t neighbour_count = 0;

    void add_piece(Edges edges, bool wanted) {
        pieces[piece_count] = edges;
        piece_count += size_t(wanted) & size_t(piece_count < kMaxPerSide - 1);
    }
    void add_neighbour(Edges edges, bool wanted) {
        neighbours[neighbour_count] = edges;
        neighbour_count += size_t(wanted) & size_t(neighbour_count < kMaxPerSide - 1);
    }
};

} // namespace

FreeRects::FreeRects(Arena &arena, const Kernels &kernels, size_t placements)
    : kernels_(kernels), capacity_(std::min(4 * placements + 16, kMaxRects)) {
    for (int32_t **column : {&rects_.left, &rects_.top, &rects_.right, &rects_.bottom})
        *column = arena.take<int32_t>(capacity_ + kColumnSlack).data();
    touching_ = arena.take<uint32_t>(capacity_);
    scratch_ = arena.take<Edges>(2 * kSides * kMaxPerSide);
}

void FreeRects::reset(Size box, Size smallest) {
    smallest_ = smallest;
    box_width_ = box.w;
    shift_ = std::max(0, int(std::bit_width(uint32_t(std::max(box.w, box.h)))) - 15);
    rects_.count = 0;
    for (size_t i = 0; i < kColumnSlack; ++i) store(i, kNoRect);
    push({0, 0, box.w, box.h});
}

int64_t FreeRects::take_work() { return std::exchange(work_, 0); }

void FreeRects::store(size_t i, Edges edges) {
    rects_.left[i] = edges.left;
    rects_.top[i] = edges.top;
    rects_.right[i] = edges.right;
    rects_.bottom[i] = edges.bottom;
}

void FreeRects::remove(size_t i) {
    store(i, edges_at(--rects_.count));
    store(rects_.count, kNoRect);
}

// Drops about a quarter: the smallest of each four.
void FreeRects::forget_small_ones() {
    for (size_t end = rects_.count; end >= 4; end -= 4) {
        size_t smallest = end - 1;
        for (size_t i = end - 4; i < end - 1; ++i)
            if (area((*this)[i]) < area((*this)[smallest])) smallest = i;
        remove(smallest);
    }
}

void FreeRects::push(Edges edges) {
    if (rects_.count == capacity_) forget_small_ones();
    store(rects_.count + kColumnSlack, kNoRect);
    store(rects_.count++, edges);
}

std::optional<FreeRects::Spot> FreeRects::find(Size item, bool turnable, FitRule rule) {
    Fit fit = kernels_.best_fit(rects_, item, rule, shift_);
    bool turned = false;
    if (turnable) {
        const Fit other = kernels_.best_fit(rects_, transposed(item), rule, shift_);
        turned = other.cost < fit.cost;
        if (turned) fit = other;
    }
    work_ += int64_t(20 + rects_.count / 3) * (turnable ? 2 : 1);
    if (fit.cost == INT32_MAX) return std::nullopt;
    const Size size = transposed(item, turned);
    return Spot{{rects_.left[fit.index], rects_.top[fit.index], size.w, size.h}, turned};
}

// A piece cut off on one side can only lie inside another piece from that side, or inside an uncut
// rectangle that ends on that side's line. So nothing else is compared.
void FreeRects::occupy(Rect rect) {
    const Edges used{rect.x, rect.y, rect.x + rect.w, rect.y + rect.h};
    const auto side = [this](size_t i) {
        return Side{&scratch_[2 * i * kMaxPerSide], &scratch_[(2 * i + 1) * kMaxPerSide]};
    };
    std::array<Side, kSides> sides{side(0), side(1), side(2), side(3)};
    auto &[left, above, right, below] = sides;

    const size_t touching = kernels_.find_touching(rects_, used, touching_.data());
    work_ += int64_t(55 + 20 * touching + rects_.count / 4);
    for (size_t i = touching; i-- > 0;) {
        const Edges free = edges_at(touching_[i]);
        if (free.right == used.left || free.bottom == used.top || free.left == used.right ||
            free.top == used.bottom) {
            left.add_neighbour(free, free.right == used.left);
            above.add_neighbour(free, free.bottom == used.top);
            right.add_neighbour(free, free.left == used.right);
            below.add_neighbour(free, free.top == used.bottom);
            continue;
        }
        left.add_piece({free.left, free.top, used.left, free.bottom}, used.left - free.left >= smallest_.w);
        above.add_piece({free.left, free.top, free.right, used.top}, used.top - free.top >= smallest_.h);
        right.add_piece({used.right, free.top, free.right, free.bottom},
                        free.right - used.right >= smallest_.w);
        below.add_piece({free.left, used.bottom, free.right, free.bottom},
                        free.bottom - used.bottom >= smallest_.h);
        remove(touching_[i]);
    }
    for (const Side &each : sides)
        add_maximal({each.pieces, each.piece_count}, {each.neighbours, each.neighbour_count});
}

void FreeRects::cut_around(Rect rect) {
    const Edges used{rect.x, rect.y, rect.x + rect.w, rect.y + rect.h};
    size_t count = 0;
    const auto keep = [&](Edges piece) {
        const bool is_useful = fits(smallest_, {piece.right - piece.left, piece.bottom - piece.top});
        if (is_useful && count < scratch_.size()) scratch_[count++] = piece;
    };
    for (size_t i = kernels_.find_touching(rects_, used, touching_.data()); i-- > 0;) {
        const Edges free = edges_at(touching_[i]);
        const Edges hit{std::max(free.left, used.left), std::max(free.top, used.top),
                        std::min(free.right, used.right), std::min(free.bottom, used.bottom)};
        if (hit.left == hit.right || hit.top == hit.bottom) continue;
        remove(touching_[i]);
        // The first cut spares the larger leftover. Across the whole box it makes a shelf.
        const bool across =
            free.right - hit.right <= free.bottom - hit.bottom || free.right - free.left == box_width_;
        const Edges band = across ? Edges{free.left, hit.top, free.right, hit.bottom}
                                  : Edges{hit.left, free.top, hit.right, free.bottom};
        keep({free.left, band.top, hit.left, band.bottom});
        keep({hit.right, band.top, free.right, band.bottom});
        keep({band.left, free.top, band.right, hit.top});
        keep({band.left, hit.bottom, band.right, free.bottom});
    }
    for (const Edges &piece : scratch_.first(count)) push(piece);
    work_ += int64_t(60 + rects_.count / 4);
}

void FreeRects::add_maximal(std::span<const Edges> pieces, std::span<const Edges> neighbours) {
    for (size_t i = 0; i < pieces.size(); ++i) {
        bool covered = false;
        for (const Edges &neighbour : neighbours) covered |= contains(neighbour, pieces[i]);
        for (size_t j = 0; j < i; ++j) covered |= contains(pieces[j], pieces[i]);
        // Of two equal pieces the first stays.
        for (size_t j = i + 1; j < pieces.size(); ++j)
            covered |= contains(pieces[j], pieces[i]) && !contains(pieces[i], pieces[j]);
        if (!covered) push(pieces[i]);
    }
    work_ += int64_t(2 * pieces.size() * (pieces.size() + neighbours.size()));
}

} // namespace snug::detail
