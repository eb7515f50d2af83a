#include "space/tight_space.h"

namespace snug::detail {
namespace {

constexpr int64_t kTicksPerTexture = 4096;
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

// In 16ths, and linear between the powers of two.
int64_t rough_log2(int64_t value) { return std::bit_cast<uint32_t>(float(value)) >> 19; }

} // namespace

bool TightSpace::start(Size size, int32_t layers, size_t id_end) {
    if (!add_memory(id_end)) return false;
    reset(size, layers);
    return true;
}

// Removing every other item of a dense layout leaves about two free rectangles for each that stays.
bool TightSpace::add_memory(size_t id_end) {
    const size_t ids = id_end <= stamps_.size() ? stamps_.size() : std::max(id_end, 2 * stamps_.size());
    return free_.reserve(2 * ids) && taken_.reserve(ids) && stamps_.grow_to(ids);
}

void TightSpace::reset(Size size, int32_t layers) {
    size_ = size;
    layers_ = layers;
    area_come_ = now_ = 0;
    area_per_tick_ = uint64_t(area(size) * layers / kTicksPerTexture + 1);
    std::fill_n(counts_.begin(), layers, 0U);
    free_.reset(size, layers);
    taken_.reset(size, layers);
}

void TightSpace::try_corners(const Place &free, Size size, int64_t penalty, Choice &best) const {
    const Box &box = free.box;
    Contacts contact{};
    const std::array at_edge{box.left == 0, box.right == size_.w, box.top == 0, box.bottom == size_.h};
    for (size_t side = 0; side < 4; ++side)
        contact[side].fill(at_edge[side] * (side < 2 ? size.h : size.w) * kEdgeWeight);
    taken_.for_each_in({box.grown(1), free.layer}, [&](uint32_t id, const Box &other) {
        const uint32_t age = (now_ - stamps_[id].time) & 0xffffff;
        const auto weight = int32_t(kFullWeight * kHalfWeightAge / (kHalfWeightAge + age));
        add_contact(box, size, other, weight, contact);
        return true;
    });
    const bool fills_width = box.size().w == size.w, fills_height = box.size().h == size.h;
    for (size_t y = 0; y < 2; ++y)
        for (size_t x = 0; x < 2; ++x) {
            const int64_t score = int64_t{contact[x][y]} + contact[2 + y][x] +
                                  fills_width * contact[1 - x][y] + fills_height * contact[3 - y][x] -
                                  penalty;
            if (score <= best.score) continue;
            best = {score,
                    {Box::at(x ? box.right - size.w : box.left, y ? box.bottom - size.h : box.top, size),
                     free.layer}};
        }
}

std::optional<Place> TightSpace::find(Size size, size_t choices) {
    std::array<uint32_t, kMostChoices> found;
    const size_t count = free_.find(size, std::span(found).first(choices));
    if (count == 0) return std::nullopt;
    Choice best{INT64_MIN, {}};
    for (const uint32_t id : std::span(found).first(count)) {
        const auto [box, layer] = free_.place_of(id);
        const int64_t penalty = rough_log2(area(box.size())) * (size.w + size.h) * kSizePenalty;
        // A long side has many neighbours, and only those at its ends matter.
        constexpr int32_t kLong = 8;
        const int32_t w = box.size().w > kLong * size.w ? 2 * size.w : box.size().w;
        const int32_t h = box.size().h > kLong * size.h ? 2 * size.h : box.size().h;
        for (int32_t y = box.top, y_step = std::max(box.size().h - h, 1); y + h <= box.bottom; y += y_step)
            for (int32_t x = box.left, x_step = std::max(box.size().w - w, 1); x + w <= box.right;
                 x += x_step)
                try_corners({Box::at(x, y, {w, h}), layer}, size, penalty, best);
    }
    return best.place;
}

void TightSpace::occupy(uint32_t id, const Place &place) {
    free_.take(place);
    taken_.insert(id, place);
    ++counts_[place.layer];
    stamps_[id] = {now_ & 0xffffff, place.layer};
    area_come_ += uint64_t(area(place.box.size()));
    now_ = uint32_t(area_come_ / area_per_tick_);
}

void TightSpace::vacate(uint32_t id, bool may_overlap) {
    const Place place = place_of(id);
    taken_.erase(id);
    // Rectangles may have been forgotten, so an empty layer is made whole outright.
    if (--counts_[place.layer] == 0) {
        const Place whole{Box::at(0, 0, size_), place.layer};
        free_.take(whole);
        return free_.release(whole);
    }
    if (!may_overlap) return free_.release(place);
    bool is_covered = false;
    taken_.for_each_in(
        place, [&](uint32_t /*id*/, const Box &other) { return !(is_covered = other.contains(place.box)); });
    if (is_covered) return;
    free_.release(place);
    taken_.for_each_in(place, [&](uint32_t /*id*/, const Box &other) {
        free_.take({intersection(other, place.box), place.layer});
        return true;
    });
}

snug_status TightSpace::occupy_all(std::span<Tenant> tenants, bool may_overlap) {
    std::ranges::sort(tenants, {},
                      [](const Tenant &tenant) { return std::pair(position_of(tenant.place), tenant.id); });
    for (const auto &[id, place] : tenants) {
        if (!reserve(size_t{id} + 1)) return SNUG_ERROR_OUT_OF_MEMORY;
        bool is_clear = true;
        if (!may_overlap)
            taken_.for_each_in(place, [&](uint32_t /*id*/, const Box & /*box*/) { return is_clear = false; });
        if (!is_clear) return SNUG_ERROR_CONTRADICTION;
        occupy(id, place);
    }
    return SNUG_OK;
}

} // namespace snug::detail
