#include "mosaic/copies.h"

#include "base/random.h"
#include "base/sort.h"

#include <array>

namespace snug::detail::mosaic {
namespace {

struct RealRect {
    double x, y, w, h;

    static RealRect of(Rect r) { return {double(r.x), double(r.y), double(r.w), double(r.h)}; }
};

// A sliver between them does not part them, and meeting at a corner does not join them.
bool share_an_edge(const RealRect &a, const RealRect &b, int32_t gap) {
    const double overlap_x = std::min(a.x + a.w, b.x + b.w) - std::max(a.x, b.x);
    const double overlap_y = std::min(a.y + a.h, b.y + b.h) - std::max(a.y, b.y);
    const double reach = gap + std::min({a.w, a.h, b.w, b.h}) / 8;
    return std::max(overlap_x, overlap_y) > 0.01 && std::min(overlap_x, overlap_y) >= -reach;
}

// One page's photos, sorted by subject.
class CopySwapper {
  public:
    CopySwapper(const Job &job, std::span<const Keyed> photos) : job_(job), photos_(photos) {}

    void run(Random &random) const {
        constexpr int kTries = 64;
        for (size_t one = 0; one < photos_.size(); ++one)
            for (int tries = 0; tries < kTries && touches_a_copy(one); ++tries)
                try_swap(one, random.below(photos_.size()));
    }

  private:
    snug_tile &tile(size_t at) const { return job_.tiles[photos_[at].index]; }

    // Only the nearest in the list are compared, so that time stays linear.
    bool touches_a_copy(size_t at) const {
        constexpr size_t kReach = 64;
        if (job_.subject_of(photos_[at].index) == 0) return false;
        for (size_t i = at - std::min(at, kReach); i < std::min(at + kReach, photos_.size()); ++i)
            if (i != at && photos_[i].key == photos_[at].key &&
                share_an_edge(RealRect::of(tile(at).place), RealRect::of(tile(i).place), job_.options.gap))
                return true;
        return false;
    }

    void try_swap(size_t one, size_t two) const {
        const Size a = job_.sizes[photos_[one].index];
        const Size b = job_.sizes[photos_[two].index];
        if (a.w != b.w || a.h != b.h || photos_[one].key == photos_[two].key) return;
        std::swap(tile(one), tile(two));
        if (touches_a_copy(one) || touches_a_copy(two)) std::swap(tile(one), tile(two));
    }

    const Job &job_;
    std::span<const Keyed> photos_;
};

} // namespace

size_t mark_copies(std::span<Slice> tree, const Job &job) {
    size_t inseparable = 0;
    for (Slice &node : tree) {
        const uint32_t subject = node.cut == Cut::kLeaf ? job.subject_of(node.photo) : 0;
        if (subject == 0) continue;
        const auto alike = size_t(std::ranges::count_if(tree, [&](const Slice &other) {
            return other.cut == Cut::kLeaf && job.subject_of(other.photo) == subject;
        }));
        const bool is_majority = 2 * alike > leaf_count(tree) + 1;
        node.is_copy = alike > 1 && !is_majority;
        inseparable += size_t(is_majority);
    }
    return inseparable;
}

size_t count_touching_copies(std::span<const Slice> tree, double height, const Job &job) {
    const int32_t gap = job.options.gap;
    std::array<RealRect, kMaxPanelNodes> rects;
    std::array<size_t, kMaxPerPanel> copies;
    rects[tree.size() - 1] = {0, 0, tree.back().width_at(height), height};
    size_t copy_count = 0;
    size_t pairs = 0;
    for (size_t i = tree.size(); i-- > 0;) {
        const auto [x, y, w, h] = rects[i];
        if (tree[i].is_copy) {
            for (const size_t other : std::span(copies).first(copy_count))
                pairs += size_t(job.subject_of(tree[other].photo) == job.subject_of(tree[i].photo) &&
                                share_an_edge(rects[i], rects[other], gap));
            copies[copy_count++] = i;
        } else if (tree[i].cut == Cut::kBeside) {
            const double left = tree[first_child(tree, i)].width_at(h);
            rects[first_child(tree, i)] = {x, y, left, h};
            rects[i - 1] = {x + left + gap, y, w - left - gap, h};
        } else if (tree[i].cut == Cut::kStacked) {
            const double upper = tree[first_child(tree, i)].height_at(w);
            rects[first_child(tree, i)] = {x, y, w, upper};
            rects[i - 1] = {x, y + upper + gap, w, h - upper - gap};
        }
    }
    return pairs;
}

void swap_copies_apart(const Job &job, Arena &arena) {
    const Arena::Scope scope(arena);
    const std::span<Keyed> photos = arena.take<Keyed>(job.tiles.size());
    if (arena.failed()) return;
    for (uint32_t i = 0; i < photos.size(); ++i)
        photos[i] = {uint64_t(job.tiles[i].page) << 32 | job.subject_of(i), i};
    sort_falling(photos, arena);
    if (arena.failed()) return;
    Random random(job.options.seed);
    for (size_t begin = 0, end = 0; begin < photos.size(); begin = end) {
        while (end < photos.size() && photos[end].key >> 32 == photos[begin].key >> 32) ++end;
        CopySwapper(job, photos.subspan(begin, end - begin)).run(random);
    }
}

} // namespace snug::detail::mosaic
