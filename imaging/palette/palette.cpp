#include "imaging/palette/palette.h"

#include "imaging/palette/nearest.h"

#include <tuple>

namespace snug::tool {
namespace {

constexpr int kSplitRounds = 3;
constexpr int kMaxRounds = 16;
constexpr int64_t kLeastGain = 300; // a round of k-means must take off one part in so many of the error

struct Cluster {
    std::span<CountedColour> colours;
    ColourPoint mean{};
    int64_t error = 0;
    size_t widest_axis = 0;

    explicit Cluster(std::span<CountedColour> own) : colours(own) {
        ColourSum sum;
        for (const auto &[point, count] : colours) sum.add(point, count);
        mean = sum.mean();
        std::array<int64_t, 4> errors{};
        for (const auto &[point, count] : colours)
            for (size_t axis = 0; axis < errors.size(); ++axis)
                errors[axis] += count * (point[axis] - mean[axis]) * (point[axis] - mean[axis]);
        widest_axis = size_t(std::ranges::max_element(errors) - errors.begin());
        for (const int64_t part : errors) error += part;
    }
};

// Stable, since libraries differ in the order that they would leave otherwise.
template <class Test>
std::array<std::span<CountedColour>, 2> divide(std::span<CountedColour> all, Test is_first) {
    const auto count = size_t(std::stable_partition(all.begin(), all.end(), is_first) - all.begin());
    return {all.first(count), all.subspan(count)};
}

// Across its widest axis, and then between the means of the two halves.
std::array<std::span<CountedColour>, 2> halve(const Cluster &cluster) {
    const size_t axis = cluster.widest_axis;
    const auto along = [axis](const CountedColour &colour) { return colour.point[axis]; };
    const int32_t cut = std::max(cluster.mean[axis], along(std::ranges::min(cluster.colours, {}, along)) + 1);
    auto halves = divide(cluster.colours, [&](const CountedColour &colour) { return along(colour) < cut; });
    for (int round = 0; round < kSplitRounds; ++round) {
        const ColourPoint first = Cluster(halves[0]).mean, second = Cluster(halves[1]).mean;
        const auto next = divide(cluster.colours, [&](const CountedColour &colour) {
            return squared_distance(colour.point, first) <= squared_distance(colour.point, second);
        });
        if (next[0].empty() || next[1].empty()) break;
        halves = next;
    }
    return halves;
}

std::vector<Cluster> split_into_clusters(std::span<CountedColour> colours, size_t size) {
    std::vector<Cluster> clusters;
    const auto alpha_below = [](int32_t limit) {
        return [limit](const CountedColour &colour) { return colour.point[ColourSpace::kAlphaAxis] < limit; };
    };
    // One opaque colour makes its whole cluster opaque, so translucent ones start apart. Faint changes of
    // alpha are not worth colours of their own.
    constexpr int32_t kNearlyOpaque = 240 * ColourSpace::kAlphaStep;
    const auto [clear, visible] = divide(colours, alpha_below(0));
    const auto [translucent, opaque] = divide(visible, alpha_below(size > 2 ? kNearlyOpaque : 0));
    for (const std::span<CountedColour> kind : {clear, translucent, opaque})
        if (!kind.empty()) clusters.emplace_back(kind);
    while (clusters.size() < size) {
        Cluster &worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
        if (worst.error == 0) break;
        const auto [first, second] = halve(worst);
        worst = Cluster(first);
        clusters.emplace_back(second);
    }
    return clusters;
}

class KMeans {
  public:
    // The clusters lie one after another in `colours`.
    KMeans(std::span<const CountedColour> colours, std::span<const Cluster> clusters)
        : colours_(colours), owners_(colours.size()), centres_(clusters.size()) {
        for (size_t i = 0; i < clusters.size(); ++i)
            std::fill_n(owners_.begin() + (clusters[i].colours.data() - colours.data()),
                        clusters[i].colours.size(), uint8_t(i));
        move_centres();
    }

    // Returns the error.
    int64_t run() {
        int64_t error = assign();
        for (int round = 0; round < kMaxRounds; ++round) {
            move_centres();
            const int64_t before = std::exchange(error, assign());
            if (before - error <= error / kLeastGain) break;
        }
        return error;
    }

    const std::vector<ColourPoint> &centres() const { return centres_; }

  private:
    int64_t assign() {
        const NearestColour nearest(centres_);
        int64_t error = 0;
        for (size_t i = 0; i < colours_.size(); ++i) {
            owners_[i] = nearest.find(colours_[i].point, owners_[i]);
            error += colours_[i].count * squared_distance(colours_[i].point, centres_[owners_[i]]);
        }
        return error;
    }

    // A centre stays opaque while an opaque colour needs it.
    void move_centres() {
        std::vector<ColourSum> sums(centres_.size());
        for (size_t i = 0; i < colours_.size(); ++i)
            sums[owners_[i]].add(colours_[i].point, colours_[i].count);
        for (size_t i = 0; i < sums.size(); ++i)
            if (sums[i].count > 0) centres_[i] = sums[i].mean();
        for (size_t i = 0; i < colours_.size(); ++i)
            if (colours_[i].point[ColourSpace::kAlphaAxis] == ColourSpace::kOpaque)
                centres_[owners_[i]][ColourSpace::kAlphaAxis] = ColourSpace::kOpaque;
    }

    std::span<const CountedColour> colours_;
    std::vector<uint8_t> owners_;
    std::vector<ColourPoint> centres_;
};

Palette quantise(std::span<CountedColour> colours, size_t size, const ColourSpace &space) {
    KMeans means(colours, split_into_clusters(colours, size));
    const int64_t error = means.run();
    int64_t visible = 1;
    for (const auto &[point, count] : colours) visible += point[ColourSpace::kAlphaAxis] < 0 ? 0 : count;
    Palette palette{{}, int32_t(std::clamp<int64_t>(error / visible, 1, INT16_MAX))};
    for (const ColourPoint &centre : means.centres()) palette.colours.push_back(space.pixel_at(centre));
    return palette;
}

} // namespace

Palette choose_palette(Histogram histogram, size_t size, const ColourSpace &space) {
    const bool fits = !histogram.exact.empty() && histogram.exact.size() <= size;
    Palette palette = fits ? Palette{std::move(histogram.exact)} : quantise(histogram.colours, size, space);
    std::ranges::sort(palette.colours, {},
                      [](Pixel p) { return std::tuple(p.a, p.r + 2 * p.g + p.b, p.r, p.g); });
    return palette;
}

} // namespace snug::tool
