#include "space/contact.h"

namespace snug::detail {
namespace {

// The weight of a pixel of contact with the newest item, and with the texture's edge.
constexpr uint32_t kFullWeight = 1024;
constexpr int32_t kEdgeWeight = 512;
constexpr uint32_t kHalfWeightAge = 256; // in ticks
constexpr int64_t kSizePenalty = 4;      // for each pixel of an item's sides and each step of rough_log2

int32_t shared_length(int32_t from, int32_t to, int32_t other_from, int32_t other_to) {
    return std::max(std::min(to, other_to) - std::max(from, other_from), 0);
}

// By side of a free box (left, right, top, bottom), and by the end of it where the item lies.
using Contacts = std::array<std::array<int32_t, 2>, 4>;

void add_contact(const Box &box, Size size, const Box &other, int32_t weight, Contacts &contact) {
    const bool is_beside = (other.right == box.left) | (other.left == box.right);
    const size_t side = is_beside ? size_t(other.left == box.right) : 2 + size_t(other.top == box.bottom);
    const int32_t from = is_beside ? other.top : other.left, to = is_beside ? other.bottom : other.right;
    const int32_t start = is_beside ? box.top : box.left, end = is_beside ? box.bottom : box.right;
    const int32_t length = is_beside ? size.h : size.w;
    contact[side][0] += weight * shared_length(from, to, start, start + length);
    contact[side][1] += weight * shared_length(from, to, end - length, end);
}

struct ContactSearch {
    Size size;
    const BoxTree &taken;
    const Ages &ages;
    std::optional<Place> best{};
    int64_t best_score = INT64_MIN;

    // A long side has many neighbours, and only those at its ends matter.
    void try_ends(const Place &free) {
        constexpr int32_t kLong = 8;
        const Box &box = free.box;
        const int64_t penalty = int64_t{rough_log2(area(box.size()))} * (size.w + size.h) * kSizePenalty;
        const int32_t w = box.size().w > kLong * size.w ? 2 * size.w : box.size().w;
        const int32_t h = box.size().h > kLong * size.h ? 2 * size.h : box.size().h;
        for (int32_t y = box.top, y_step = std::max(box.size().h - h, 1); y + h <= box.bottom; y += y_step)
            for (int32_t x = box.left, x_step = std::max(box.size().w - w, 1); x + w <= box.right;
                 x += x_step)
                try_corners({Box::at(x, y, {w, h}), free.layer}, penalty);
    }

    void try_corners(const Place &free, int64_t penalty) {
        const Box &box = free.box;
        Contacts contact{};
        const std::array at_edge{box.left == 0, box.right == taken.size().w, box.top == 0,
                                 box.bottom == taken.size().h};
        for (size_t side = 0; side < 4; ++side)
            contact[side].fill(at_edge[side] * (side < 2 ? size.h : size.w) * kEdgeWeight);
        taken.for_each_in({box.grown(1), free.layer}, [&](uint32_t id, const Box &other) {
            const auto weight =
                int32_t(kFullWeight * kHalfWeightAge / (kHalfWeightAge + ages.ticks_since(id)));
            add_contact(box, size, other, weight, contact);
            return true;
        });
        const bool fills_width = box.size().w == size.w, fills_height = box.size().h == size.h;
        for (size_t y = 0; y < 2; ++y)
            for (size_t x = 0; x < 2; ++x) {
                const int64_t score = int64_t{contact[x][y]} + contact[2 + y][x] +
                                      fills_width * contact[1 - x][y] + fills_height * contact[3 - y][x] -
                                      penalty;
                if (score <= best_score) continue;
                best_score = score;
                best = {Box::at(x ? box.right - size.w : box.left, y ? box.bottom - size.h : box.top, size),
                        free.layer};
            }
    }
};

} // namespace

std::optional<Place> find_by_contact(Size size, size_t choices, MaximalRects &free, const BoxTree &taken,
                                     const Ages &ages) {
    std::array<uint32_t, kMaxChoices> found;
    const size_t count = free.find(size, std::span(found).first(choices));
    ContactSearch search{size, taken, ages};
    for (const uint32_t id : std::span(found).first(count)) search.try_ends(free.place_of(id));
    return search.best;
}

} // namespace snug::detail
