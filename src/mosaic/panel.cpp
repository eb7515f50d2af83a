#include "mosaic/panel.h"

#include <bit>
#include <cmath>

namespace snug::detail::mosaic {
namespace {

constexpr double kImpossibleCost = 1e9;

// Just inside the aims, so that rounding to pixels keeps them: a photo loses at most 5%, and the largest on a
// page is at most 4 times the smallest.
constexpr double kLargeMiss = 0.047;
constexpr double kLargeSpread = 3.95;
constexpr double kFreeSpread = 3.7; // costs nothing

// Where panels share a page, each keeps its photos in one band around the mean area.
constexpr double kBandFloor = 0.5;

// Roughly exponential with mean 1.4, without the logarithm that libraries round differently.
double draw_exponential(Random &random) {
    const uint64_t bits = random.next();
    return std::countl_zero(bits) + double(bits & 0xff) / 256;
}

} // namespace

Panel::Panel(const PanelGoal &goal, std::span<const Size> sizes, size_t first, size_t count) : goal_(goal) {
    const double square_cells = double(count) * (goal.box.h + goal.gap) / (goal.box.w + goal.gap);
    const size_t rows = std::clamp<size_t>(size_t(std::lround(std::sqrt(square_cells))), 1, count);
    for (size_t row = 0; row < rows; ++row) {
        const size_t begin = first + row * count / rows;
        for (size_t photo = begin; photo < first + (row + 1) * count / rows; ++photo) {
            nodes_[length_++] = Slice::leaf(uint32_t(photo), sizes[photo]);
            if (photo > begin) nodes_[length_++] = Slice::join(Cut::kBeside);
        }
        if (row > 0) nodes_[length_++] = Slice::join(Cut::kStacked);
    }
}

size_t Panel::full_effort() const {
    const size_t count = photo_count();
    return std::min(16 * count * count * count, 2000 * count);
}

size_t Panel::anneal(size_t moves, Random &random) {
    constexpr size_t kCoolingSteps = 16;
    constexpr double kHottest = 0.04;
    constexpr double kCooling = 0.85;
    // Less than half a pixel cannot show.
    const double good_enough = std::max(0.5 / std::max(goal_.box.w, goal_.box.h), 1e-4);
    const size_t moves_per_step = std::max<size_t>(std::min(moves, full_effort() / 4) / kCoolingSteps, 1);

    evaluate(kImpossibleCost);
    Panel current = *this;
    Panel trial = *this;
    double temperature = 0;
    size_t made = 0;
    for (; made < moves && cost_ > good_enough && length_ > 1; ++made) {
        if (made % moves_per_step == 0)
            temperature = made / moves_per_step % kCoolingSteps == 0 ? kHottest : temperature * kCooling;
        trial.copy_tree(current);
        trial.mutate(random);
        const double limit = current.energy_ + temperature * draw_exponential(random);
        trial.evaluate(limit);
        if (trial.energy_ > limit) continue;
        current.copy_tree(trial);
        if (current.cost_ < cost_ && current.has_room_for_gaps()) copy_tree(current);
    }
    return made;
}

bool Panel::misses_by_much() const { return miss_ > kLargeMiss; }

Slice &Panel::random_leaf(Random &random) {
    while (true)
        if (Slice &node = nodes_[random.below(length_)]; node.cut == Cut::kLeaf) return node;
}

void Panel::hand_photo_to(Panel &other, Random &random) {
    detach(size_t(&random_leaf(random) - nodes_.data()));
    other.nodes_[other.length_] = nodes_[length_];
    other.attach(1, random);
}

size_t Panel::detach(size_t root) {
    const size_t first = nodes_[root].first;
    size_t parent = root + 1;
    while (nodes_[parent].first > first) ++parent;
    Slice *const nodes = nodes_.data();
    std::copy(nodes + parent + 1, nodes + length_, nodes + parent);
    std::rotate(nodes + first, nodes + root + 1, nodes + length_ - 1);
    const size_t count = root + 1 - first;
    length_ -= count + 1;
    return count;
}

// Every position ends a subtree, which becomes the sibling.
void Panel::attach(size_t count, Random &random) {
    Slice *const end = nodes_.data() + length_;
    end[count] = Slice::join(random.one_in(2) ? Cut::kBeside : Cut::kStacked);
    std::rotate(end - random.below(length_), end, end + count + 1);
    length_ += count + 1;
}

void Panel::copy_tree(const Panel &other) {
    std::ranges::copy(other.tree(), nodes_.begin());
    length_ = other.length_;
    miss_ = other.miss_;
    energy_ = other.energy_;
    cost_ = other.cost_;
}

void Panel::mutate(Random &random) {
    if (random.one_in(2)) return attach(detach(random.below(length_ - 1)), random);
    Slice &node = nodes_[random.below(length_)];
    if (node.cut == Cut::kLeaf) return std::swap(node, random_leaf(random));
    node.cut = node.cut == Cut::kBeside ? Cut::kStacked : Cut::kBeside;
}

void Panel::evaluate(double limit) {
    measure(std::span(nodes_).first(length_), goal_.gap);
    const Extent block = block_within(tree().back(), goal_.box);
    energy_ = miss_ = 1 - std::max(block.w, 0.0) * std::max(block.h, 0.0) / (goal_.box.w * goal_.box.h);
    if (energy_ > limit) return;
    // The charge is near 0.2 times the logarithm of the excess.
    const double spread = spread_at(block.h);
    if (spread > kFreeSpread) energy_ += 0.8 * (std::sqrt(std::sqrt(spread / kFreeSpread)) - 1);
    const double excess = goal_.crops ? std::max(miss_ - kLargeMiss, 0.0) : 0;
    cost_ = energy_ + (spread > kLargeSpread ? 0.02 : 0) + std::min(20 * excess, 0.8) + 30 * excess * excess;
}

double Panel::spread_at(double height) const {
    std::array<double, kMaxNodes> heights;
    heights[length_ - 1] = height;
    double smallest = HUGE_VAL;
    double largest = 0;
    double total = 0;
    for (size_t i = length_; i-- > 0;) {
        const Slice &node = nodes_[i];
        if (node.cut == Cut::kLeaf) {
            if (heights[i] <= 0) return kImpossibleCost;
            const double photo_area = node.aspect * heights[i] * heights[i];
            smallest = std::min(smallest, photo_area);
            largest = std::max(largest, photo_area);
            total += photo_area;
            continue;
        }
        for (const size_t child : {first_child(tree(), i), i - 1})
            heights[child] =
                node.cut == Cut::kBeside ? heights[i] : nodes_[child].height_at(node.width_at(heights[i]));
    }
    if (goal_.is_whole_page) return largest / smallest;
    const double floor = kBandFloor * total / double(photo_count());
    return std::max(largest, kFreeSpread * floor) / std::min(smallest, floor);
}

bool Panel::has_room_for_gaps() const {
    std::array<Size, kMaxNodes> least;
    find_least_sizes(tree(), goal_.gap, least);
    return least[length_ - 1].w <= goal_.box.w && least[length_ - 1].h <= goal_.box.h;
}

} // namespace snug::detail::mosaic
