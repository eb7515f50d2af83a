// A weighted graph colouring, by local search with noise that dies away.
#include "pipelines/font/msdf/colouring.h"

#include <random>

namespace snug::tool::font {
namespace {

// What it costs if two splines have one colour.
class Conflicts {
  public:
    explicit Conflicts(size_t spline_count) : rivals_(spline_count) {}

    void add(size_t a, size_t b, float weight) {
        if (a == b) return;
        add_one_way(a, b, weight);
        add_one_way(b, a, weight);
    }

    std::array<float, 3> costs(size_t spline, const std::vector<uint8_t> &colours) const {
        std::array<float, 3> sums{};
        for (const Rival &rival : rivals_[spline]) sums[colours[rival.spline]] += rival.weight;
        return sums;
    }

  private:
    struct Rival {
        size_t spline;
        float weight;
    };

    void add_one_way(size_t from, size_t to, float weight) {
        std::vector<Rival> &rivals = rivals_[from];
        const auto known = std::ranges::find(rivals, to, &Rival::spline);
        if (known == rivals.end())
            rivals.push_back({to, weight});
        else
            known->weight += weight;
    }

    std::vector<std::vector<Rival>> rivals_;
};

// Splines clash if they shape the same cells, and the more so if they run in different directions.
void add_clashes(std::span<const NearSpline> near, Conflicts &conflicts) {
    constexpr float kClashReach = 1.5F;
    for (size_t far = 1; far < near.size() && near[far].distance < kClashReach; ++far) {
        for (const NearSpline &other : near.first(far)) {
            const float cosine = other.along_x * near[far].along_x + other.along_y * near[far].along_y;
            conflicts.add(other.spline, near[far].spline, (kClashReach - near[far].distance) * (1 - cosine));
        }
    }
}

} // namespace

std::vector<uint8_t> colour_splines(const std::vector<Spline> &splines, const std::vector<Nearby> &nearby) {
    constexpr float kCornerWeight = 2;
    constexpr int kNoisySweeps = 24, kQuietSweeps = 3;
    constexpr float kFirstNoise = 5;
    Conflicts conflicts(splines.size());
    for (size_t i = 0; i < splines.size(); ++i)
        if (splines[i].ends_in_corner) conflicts.add(i, splines[i].next, kCornerWeight);
    for (const Nearby &texel : nearby) add_clashes(texel.splines(), conflicts);

    std::vector<uint8_t> colours(splines.size());
    std::minstd_rand random; // the standard fixes its sequence
    for (int sweep = 0; sweep < kNoisySweeps + kQuietSweeps; ++sweep) {
        const float noise = kFirstNoise * float(std::max(0, kNoisySweeps - sweep)) / kNoisySweeps;
        for (size_t i = 0; i < splines.size(); ++i) {
            std::array<float, 3> costs = conflicts.costs(i, colours);
            const auto bits = uint32_t(random());
            for (size_t colour = 0; colour < 3; ++colour)
                costs[colour] += noise * float(bits >> (10 * colour) & 1023) / 1024;
            colours[i] = uint8_t(std::ranges::min_element(costs) - costs.begin());
        }
    }
    return colours;
}

} // namespace snug::tool::font
