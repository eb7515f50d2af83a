#include "mosaic/panel.h"

#include "mosaic/copies.h"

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

// Copies that touch are as bad as a tenth cut from every photo.
constexpr double kCopyCost = 1;
constexpr double kCopyEnergy = 0.04;

// Where panels share a page, each keeps its photos in one band around the mean area.
constexpr double kBandFloor = 0.5;

// Roughly exponential with mean 1.4, without the logarithm that libraries round differently.
double draw_exponential(Random &random) {
    const uint64_t bits = random.next();
    return std::countl_zero(bits) + double(bits & 0xff) / 256;
}

// Near 0.2 times the logarithm of a ratio above 1.
double charge_for(double ratio) { return ratio > 1 ? 0.8 * (std::sqrt(std::sqrt(ratio)) - 1) : 0; }

} // namespace

Panel::Panel(const PanelGoal &goal, const Job &job, size_t first, size_t count) : goal_(goal), job_(&job) {
    const int32_t gap = job.options.gap;
    const double square_cells = double(count) * (goal.box.h + gap) / (goal.box.w + gap);
    const size_t rows = std::clamp<size_t>(size_t(std::lround(std::sqrt(square_cells))), 1, count);
    for (size_t row = 0; row < rows; ++row) {
        const size_t begin = first + row * count / rows;
        for (size_t photo = begin; photo < first + (row + 1) * count / rows; ++photo) {
            nodes_[length_++] = Slice::leaf(uint32_t(photo), job.sizes[photo]);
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
    const size_t moves_per_step = std::max<size_t>(std::min(moves, full_effort() / 4) / kCoolingSteps, 1);

    mark_leaves();
    evaluate(HUGE_VAL);
    Panel current = *this;
    Panel trial = *this;
    double temperature = 0;
    size_t made = 0;
    for (; made < moves && cost_ > goal_.fair_miss && length_ > 1; ++made) {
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
    Slice *given = &random_leaf(random);
    const bool gives_last = other.goal_.page > goal_.page;
    for (Slice &node : std::span(nodes_).first(keeps_order() ? length_ : 0))
        if (node.cut == Cut::kLeaf && (node.photo > given->photo) == gives_last) given = &node;
    detach(size_t(given - nodes_.data()));
    other.nodes_[other.length_] = nodes_[length_];
    other.attach(1, random);
}

void Panel::mark_leaves() {
    const std::span<Slice> nodes = std::span(nodes_).first(length_);
    mark_small_photos(nodes, job_->sizes, goal_.box);
    const size_t inseparable = mark_copies(nodes, *job_);
    fixed_cost_ = kCopyCost * double(inseparable);
    has_copies_ = std::ranges::any_of(nodes, &Slice::is_copy);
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
    measure(std::span(nodes_).first(length_), job_->options.gap);
    const Extent block = block_within(tree().back(), goal_.box);
    energy_ = miss_ = 1 - std::max(block.w, 0.0) * std::max(block.h, 0.0) / (goal_.box.w * goal_.box.h);
    if (energy_ > limit) return;
    const AreaRange areas = areas_at(block.h);
    const double spread = spread_of(areas);
    // Equal places must pass, whatever their last digits are.
    const double oversize =
        areas.largest_of_small > 0 ? 0.999 * areas.largest_of_small / areas.aim_for_small() : 0;
    energy_ += charge_for(spread / kFreeSpread) + charge_for(oversize);
    if (energy_ > limit) return;
    const size_t touching = has_copies_ ? count_touching_copies(tree(), block.h, *job_) : 0;
    energy_ += kCopyEnergy * double(touching);

    // Forcing the places into their limits would cost a further crop, or a margin.
    const double breach = std::max({spread / kLargeSpread, oversize, 1.0});
    const bool crops = job_->options.fit == SNUG_MOSAIC_FIT_CROP;
    double loss = 1 - (1 - miss_) / breach;
    // A margin inside the block looks worse than a wider one around it.
    if (breach > 1.02 && loss > (crops ? job_->options.max_crop : 0)) loss += 0.15;
    const double excess = crops ? std::max(loss - kLargeMiss, 0.0) : 0;
    cost_ = energy_ + std::min(20 * excess, 0.8) + 30 * excess * excess;
    if (breach > 1) cost_ += loss - miss_ + 0.02;
    if (touching > 0) cost_ += kCopyCost * (crops ? 1 : 0.1);
}

// Empty if the gaps leave a photo no room.
AreaRange Panel::areas_at(double height) const {
    std::array<double, kMaxPanelNodes> heights;
    heights[length_ - 1] = height;
    AreaRange areas;
    for (size_t i = length_; i-- > 0;) {
        const Slice &node = nodes_[i];
        if (node.cut == Cut::kLeaf) {
            if (heights[i] <= 0) return {};
            areas.add(node.aspect * heights[i] * heights[i], node, *job_);
            continue;
        }
        for (const size_t child : {first_child(tree(), i), i - 1})
            heights[child] =
                node.cut == Cut::kBeside ? heights[i] : nodes_[child].height_at(node.width_at(heights[i]));
    }
    return areas;
}

double Panel::spread_of(const AreaRange &areas) const {
    if (areas.total == 0) return kImpossibleCost;
    if (goal_.is_whole_page) return areas.largest / areas.smallest;
    const double floor = kBandFloor * goal_.page_mean * areas.total / double(photo_count());
    return std::max(areas.largest, kFreeSpread * floor) / std::min(areas.smallest, floor);
}

bool Panel::has_room_for_gaps() const {
    std::array<Size, kMaxPanelNodes> least;
    find_least_sizes(tree(), job_->options.gap, least);
    return least[length_ - 1].w <= goal_.box.w && least[length_ - 1].h <= goal_.box.h;
}

} // namespace snug::detail::mosaic
