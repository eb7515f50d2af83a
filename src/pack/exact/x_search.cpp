// After Huang and Korf, "Optimal rectangle packing: an absolute placement approach" (2013). A piece first
// gets a coarse range of x, which already claims most of its columns, and ranges are halved once the pieces
// that are left are small beside their fringes.
#include "pack/exact/x_search.h"

#include "base/integer.h"

namespace snug::detail::exact {
namespace {

constexpr int64_t kMaxWorkOnDoubt = 20'000;

int32_t longest_range(Size size) { return size.w * 3 / 5 + 1; }

size_t most_depth(const Pool &pool) {
    size_t depth = 2;
    for (const Kind &kind : pool.kinds)
        depth += kind.count * (1 + size_t(std::bit_width(uint32_t(std::max(kind.size.w, kind.size.h)))));
    return depth;
}

} // namespace

XSearch::XSearch(const Pool &pool, Arena &arena)
    : nodes_(arena.take<Node>(most_depth(pool), {})), rects_(arena.take<Rect>(pool.item_count)),
      y_search_(pool.item_count, arena) {
    for (Node &node : nodes_) node.profile = Profile(pool.item_count, arena);
}

void XSearch::reset() {
    depth_ = 0;
    work_ = 0;
    is_stacking_ = is_in_doubt_ = has_found_ = false;
}

void XSearch::start(const Puzzle &puzzle) {
    reset();
    puzzle_ = puzzle;
    nodes_[0].profile.clear(puzzle.box);
    choose_branches(nodes_[0]);
    depth_ = 1;
}

void XSearch::relieve(XSearch &other) {
    for (size_t depth = 0; depth + 1 < other.depth_; ++depth) {
        Node &node = other.nodes_[depth];
        if (node.is_spent) continue;
        Profile profile = nodes_[0].profile;
        profile.copy_from(node.profile);
        nodes_[0] = node;
        nodes_[0].profile = profile;
        node.is_spent = true;
        reset();
        puzzle_ = other.puzzle_;
        depth_ = 1;
        return;
    }
}

void XSearch::choose_branches(Node &node) const {
    const Profile &profile = node.profile;
    const std::span<const Piece> pieces = puzzle_.piece_order->pieces;
    node.piece = profile.entered();
    int64_t most = node.piece < pieces.size() ? 2 * area(pieces[node.piece].size) : 0;
    for (Mask rest = profile.loose(); rest != 0; rest = without_first(rest)) {
        const size_t piece = first_of(rest);
        const auto [low, high] = profile.range(piece);
        const int64_t fringe = int64_t{high - low} * pieces[piece].lying(profile.is_turned(piece)).h;
        if (fringe <= most) continue;
        most = fringe;
        node.piece = piece;
    }
    node.next_x = 0;
    node.turned = node.is_spent = node.is_known_to_stack = false;
    // Twins go from left to right, and the turned ones last.
    if (node.piece == profile.entered() && node.piece < pieces.size() &&
        has(puzzle_.piece_order->twins, node.piece)) {
        node.next_x = profile.range(node.piece - 1).low;
        node.turned = profile.is_turned(node.piece - 1);
    }
}

bool XSearch::enter_next(Node &node, Profile &child) const {
    const Piece &piece = puzzle_.piece_order->pieces[node.piece];
    const Size size = piece.lying(node.turned);
    Range range = node.profile.next_room(node.next_x, node.turned, puzzle_);
    // A mirror image is as good, so the first piece keeps to the left.
    const int32_t last = (puzzle_.box.w - size.w) / (node.piece == 0 ? 2 : 1);
    range.high = std::min(range.high, last);
    if (range.low > range.high) {
        node.is_spent = node.turned || !piece.turnable;
        node.turned = true;
        node.next_x = 0;
        return false;
    }
    const int32_t places = range.high - range.low + 1;
    range.high = range.low + ceil_div(places, ceil_div(places, longest_range(size))) - 1;
    node.next_x = range.high + 1;
    child.copy_from(node.profile);
    return child.enter(range, node.turned, puzzle_);
}

bool XSearch::halve(Node &node, Profile &child) const {
    const auto [low, high] = node.profile.range(node.piece);
    const int32_t middle = (low + high) / 2;
    node.is_spent = node.next_x > 0;
    node.next_x = middle + 1;
    child.copy_from(node.profile);
    return child.confine(node.piece, node.is_spent ? Range{middle + 1, high} : Range{low, middle}, puzzle_);
}

void XSearch::branch() {
    Node &node = nodes_[depth_ - 1];
    Node &child = nodes_[depth_];
    work_ += int64_t(node.profile.segment_count()) + 4;
    const bool is_alive =
        node.piece == node.profile.entered() ? enter_next(node, child.profile) : halve(node, child.profile);
    if (!is_alive) return;
    ++depth_;
    choose_branches(child);
    is_stacking_ = child.piece == rects_.size();
    if (is_stacking_) start_stacking(child.profile);
}

void XSearch::start_stacking(const Profile &profile) {
    for (size_t i = 0; i < profile.entered(); ++i) rects_[i] = profile.core(i, puzzle_);
    y_search_.start(rects_.first(profile.entered()), puzzle_.box.h);
    work_ += 10 * int64_t(profile.entered());
}

void XSearch::run(int64_t budget) {
    for (work_ = 0; depth_ > 0 && work_ < budget;) {
        Node &node = nodes_[depth_ - 1];
        if (is_stacking_) {
            const Verdict verdict = y_search_.run(work_, budget);
            has_found_ = verdict == Verdict::kFits;
            if (verdict != Verdict::kCannotFit) return;
            is_stacking_ = false;
            is_in_doubt_ = node.is_spent = true;
        } else if (node.is_spent) {
            --depth_;
        } else if (is_in_doubt_ && !node.is_known_to_stack && node.profile.entered() > 0) {
            // The cause often lies far up the tree: if the cores alone have no y, nothing below them has.
            start_stacking(node.profile);
            node.is_spent = y_search_.run(work_, work_ + kMaxWorkOnDoubt) == Verdict::kCannotFit;
            node.is_known_to_stack = true;
            is_in_doubt_ = node.is_spent;
        } else {
            is_in_doubt_ = false;
            branch();
        }
    }
}

} // namespace snug::detail::exact
