#include "pack/exact/profile.h"

namespace snug::detail::exact {
namespace {

// The places that the piece order allows one piece in one box.
class Places {
  public:
    Places(size_t piece, bool turned, const Puzzle &puzzle)
        : distances_(puzzle.piece_order->distances(piece, turned)),
          last_(puzzle.box.w - puzzle.piece_order->pieces[piece].lying(turned).w) {}

    // For x from 0 to the last place, both of which are allowed.
    int32_t at_least(int32_t x) const {
        if (2 * x <= last_)
            if (const int32_t found = distances_.at_least(x); 2 * found <= last_) return found;
        return last_ - distances_.at_most(std::min(last_ - x, last_ / 2));
    }
    int32_t at_most(int32_t x) const { return last_ - at_least(last_ - x); }
    int32_t last() const { return last_; }

  private:
    const Sums &distances_;
    int32_t last_;
};

} // namespace

// A piece has four edges, and as many again for a moment while its range narrows.
Profile::Profile(size_t most_pieces, Arena &arena)
    : ranges_(arena.take<Range>(most_pieces)), segments_(arena.take<Segment>(4 * most_pieces + 6)) {}

void Profile::clear(Size box) {
    segments_[0] = {0, box.h, 0};
    segments_[1] = {box.w, -1, 0};
    count_ = 2;
    entered_ = 0;
    turned_ = loose_ = 0;
}

void Profile::copy_from(const Profile &other) {
    std::copy_n(other.ranges_.data(), other.entered_, ranges_.data());
    std::copy_n(other.segments_.data(), other.count_, segments_.data());
    count_ = other.count_;
    entered_ = other.entered_;
    turned_ = other.turned_;
    loose_ = other.loose_;
}

Rect Profile::core(size_t piece, const Puzzle &puzzle) const {
    const Size size = puzzle.piece_order->pieces[piece].lying(is_turned(piece));
    const auto [low, high] = ranges_[piece];
    return {high, 0, size.w - (high - low), size.h};
}

Range Profile::next_room(int32_t x, bool turned, const Puzzle &puzzle) const {
    const Size size = puzzle.piece_order->pieces[entered_].lying(turned);
    const Places places(entered_, turned, puzzle);
    for (size_t i = 0; x <= places.last();) {
        x = places.at_least(x);
        while (segments_[i + 1].x <= x) ++i;
        while (segments_[i].room >= size.h) ++i;
        if (segments_[i].x >= x + size.w) return {x, places.at_most(segments_[i].x - size.w)};
        x = segments_[i + 1].x;
    }
    return {1, 0};
}

size_t Profile::split_at(int32_t x, size_t from) {
    while (segments_[from].x < x) ++from;
    if (segments_[from].x == x) return from;
    std::copy_backward(&segments_[from - 1], &segments_[count_], &segments_[count_] + 1);
    ++count_;
    segments_[from].x = x;
    return from;
}

bool Profile::enter(Range range, bool turned, const Puzzle &puzzle) {
    const size_t piece = entered_++;
    const Size size = puzzle.piece_order->pieces[piece].lying(turned);
    range.high = Places(piece, turned, puzzle).at_most(range.high);
    ranges_[piece] = range;
    turned_ |= turned ? bit(piece) : 0;
    loose_ |= range.low < range.high ? bit(piece) : 0;
    size_t i = split_at(range.low, 0);
    for (const size_t end = split_at(range.high, i); i < end; ++i) segments_[i].fringes |= bit(piece);
    for (const size_t end = split_at(range.low + size.w, i); i < end; ++i) segments_[i].room -= size.h;
    for (const size_t end = split_at(range.high + size.w, i); i < end; ++i)
        segments_[i].fringes |= bit(piece);
    return settle(puzzle);
}

bool Profile::confine(size_t piece, Range range, const Puzzle &puzzle) {
    return narrow(piece, range, puzzle) && settle(puzzle);
}

bool Profile::narrow(size_t piece, Range range, const Puzzle &puzzle) {
    if (range.low > range.high) return false;
    const Places places(piece, is_turned(piece), puzzle);
    const Range old = ranges_[piece];
    if (range.low != old.low) range.low = places.at_least(range.low);
    if (range.high != old.high) range.high = places.at_most(range.high);
    if (range.low > range.high) return false;
    ranges_[piece] = range;
    if (range.low == range.high) loose_ &= ~bit(piece);

    const Size size = puzzle.piece_order->pieces[piece].lying(is_turned(piece));
    size_t i = 0;
    int32_t least_room = 0;
    const auto settle_fringe = [&](int32_t from, int32_t to, int32_t height) {
        if (from == to) return;
        i = split_at(from, i);
        for (const size_t end = split_at(to, i); i < end; ++i) {
            segments_[i].fringes &= ~bit(piece);
            least_room = std::min(least_room, segments_[i].room -= height);
        }
    };
    settle_fringe(old.low, range.low, 0);
    settle_fringe(range.high, old.high, size.h);
    settle_fringe(old.low + size.w, range.low + size.w, size.h);
    settle_fringe(range.high + size.w, old.high + size.w, 0);
    if (least_room < 0) return false;

    size_t kept = 1;
    Segment last = segments_[0];
    for (size_t next = 1; next < count_; ++next) {
        const Segment segment = segments_[next];
        segments_[kept] = segment;
        kept += size_t((Mask(segment.room ^ last.room) | (segment.fringes ^ last.fringes)) != 0);
        last = segment;
    }
    count_ = kept;
    return true;
}

// Finds a range that must shrink: a fringe has no room for its piece, or twins are out of order.
bool Profile::find_cut(const Puzzle &puzzle, size_t &piece, Range &range) const {
    const PieceOrder &piece_order = *puzzle.piece_order;
    for (size_t i = 0; i + 1 < count_; ++i) {
        const Segment &segment = segments_[i];
        for (Mask rest = segment.fringes & piece_order.supply.taller_than(segment.room, turned_); rest != 0;
             rest = without_first(rest)) {
            piece = first_of(rest);
            const Size size = piece_order.pieces[piece].lying(is_turned(piece));
            if (size.h <= segment.room) continue;
            range = ranges_[piece];
            range = segment.x < range.high ? Range{segments_[i + 1].x, range.high}
                                           : Range{range.low, segment.x - size.w};
            return true;
        }
    }
    for (Mask rest = piece_order.twins & ~(turned_ ^ turned_ << 1); rest != 0 && first_of(rest) < entered_;
         rest = without_first(rest)) {
        piece = first_of(rest);
        const Range left = ranges_[piece - 1];
        const Range right = ranges_[piece];
        if (left.low <= right.low && left.high <= right.high) continue;
        range = {left.low, right.high};
        if (left.low <= right.low) --piece;
        return true;
    }
    return false;
}

bool Profile::settle(const Puzzle &puzzle) {
    size_t piece = 0;
    Range range{};
    while (find_cut(puzzle, piece, range))
        if (!narrow(piece, range, puzzle)) return false;
    return has_enough_room(*puzzle.piece_order);
}

// Only the pieces whose fringes lie here, and those still to enter, can add to these columns.
inline Amounts Profile::most_in(const Segment &segment, const PieceOrder &piece_order) const {
    const Supply &supply = piece_order.supply;
    Amounts most = supply.most_in(segment.room, entered_);
    if (segment.fringes == 0) return most;
    const size_t first = first_of(segment.fringes);
    const Mask others = without_first(segment.fringes);
    if (without_first(others) != 0) return supply.most_in(segment.room, first);

    const auto height_of = [&](size_t piece) { return piece_order.pieces[piece].lying(is_turned(piece)).h; };
    const Amounts &first_slice = supply.slice(first, is_turned(first));
    most.raise_to_sum(supply.most_in(segment.room - height_of(first), entered_), first_slice);
    if (others == 0) return most;
    const size_t second = first_of(others);
    const int32_t rest = segment.room - height_of(second);
    Amounts beside_second = supply.most_in(rest, entered_);
    if (rest >= height_of(first))
        beside_second.raise_to_sum(supply.most_in(rest - height_of(first), entered_), first_slice);
    most.raise_to_sum(beside_second, supply.slice(second, is_turned(second)));
    return most;
}

bool Profile::has_enough_room(const PieceOrder &piece_order) const {
    Amounts demand = piece_order.supply.demand(entered_);
    for (Mask rest = loose_; rest != 0; rest = without_first(rest)) {
        const size_t piece = first_of(rest);
        demand.add(piece_order.supply.slice(piece, is_turned(piece)),
                   float(ranges_[piece].high - ranges_[piece].low));
    }
    Amounts total;
    for (size_t i = 0; i + 1 < count_; ++i)
        total.add(most_in(segments_[i], piece_order), float(segments_[i + 1].x - segments_[i].x));
    return total.covers(demand);
}

} // namespace snug::detail::exact
