#include "pipelines/font/msdf/correction.h"

#include <utility>

namespace snug::tool::font {
namespace {

constexpr int kSamplesPerSide = 8;
constexpr uint64_t kAllInside = ~uint64_t{0};

// Sets the samples from `first` to before `last` in one row of samples.
void fill_samples(int32_t first, int32_t last, int32_t line, CellTruth *cells) {
    while (first < last) {
        const int32_t cell = first / kSamplesPerSide;
        const int32_t end = std::min(last, (cell + 1) * kSamplesPerSide);
        const uint64_t bits = (uint64_t{1} << (end - first)) - 1;
        cells[cell].inside |= bits << (line * kSamplesPerSide + first % kSamplesPerSide);
        first = end;
    }
}

// The outermost cells have no outline, so it does no harm that a row's end meets the next row's start.
void mark_deep_samples(size_t width, CellSamples &cells) {
    constexpr uint64_t kFirstColumn = 0x0101010101010101, kLastColumn = kFirstColumn << 7;
    const auto inside = [&](size_t at) { return at < cells.size() ? cells[at].inside : 0; };
    const auto above = [](uint64_t own, uint64_t next) { return own >> 8 | next << 56; };
    const auto below = [](uint64_t own, uint64_t next) { return own << 8 | next >> 56; };
    const auto differs_beside = [&](size_t at) {
        const uint64_t own = inside(at);
        const uint64_t left = (own << 1 & ~kFirstColumn) | (inside(at - 1) & kLastColumn) >> 7;
        const uint64_t right = (own >> 1 & ~kLastColumn) | (inside(at + 1) & kFirstColumn) << 7;
        return (own ^ left) | (own ^ right);
    };
    for (size_t at = 0; at < cells.size(); ++at) {
        const uint64_t own = inside(at), beside = differs_beside(at);
        cells[at].deep =
            ~(beside | above(beside, differs_beside(at + width)) | below(beside, differs_beside(at - width)) |
              (own ^ above(own, inside(at + width))) | (own ^ below(own, inside(at - width))));
    }
}

using CellCorners = std::array<Texel, 4>;

// What a sample costs if its median is
constexpr int kWrongCost = 16; // on the wrong side of the outline's level;
constexpr int kHoleCost =
    16; // near that level or past it, though it is deep. Antialiasing shows this as a hole;
constexpr int kDipCost = 1; // nearer than the cell's corners. This shows in a shader's outline or glow.

// The least distances from the outline's level that are no hole and no dip, in levels.
struct Clearances {
    int hole, dip;
};

// All fits in 16 bits, so that a compiler can take a row at once.
int cost_of_samples(const CellCorners &corners, CellTruth truth, Clearances clearances) {
    using Row = std::array<uint16_t, kSamplesPerSide>;
    static constexpr Row kShares{1, 3, 5, 7, 9, 11, 13, 15}, kBits{1, 2, 4, 8, 16, 32, 64, 128};
    std::array<Row, 3> values, steps;
    for (size_t c = 0; c < 3; ++c) {
        for (size_t x = 0; x < kSamplesPerSide; ++x) {
            const auto low = uint16_t(corners[0][c] * (16 - kShares[x]) + corners[1][c] * kShares[x]);
            const auto high = uint16_t(corners[2][c] * (16 - kShares[x]) + corners[3][c] * kShares[x]);
            values[c][x] = uint16_t(15 * low + high - 255 * 128); // 0 on the outline
            steps[c][x] = uint16_t(2 * (high - low));
        }
    }
    const auto hole = int16_t(clearances.hole * 256), dip = int16_t(clearances.dip * 256);
    const auto mask = [](bool is_so) { return int16_t(-int16_t(is_so)); };
    Row costs{};
    for (int y = 0; y < kSamplesPerSide; ++y) {
        const auto inside = uint16_t(truth.inside >> (y * kSamplesPerSide));
        const auto deep = uint16_t(truth.deep >> (y * kSamplesPerSide));
#pragma GCC unroll 1 // or else it is unrolled before it can become vector code
        for (size_t x = 0; x < kSamplesPerSide; ++x) {
            const int16_t median =
                median_of(std::array{int16_t(values[0][x]), int16_t(values[1][x]), int16_t(values[2][x])});
            const auto clearance = int16_t(median ^ mask(uint16_t(inside & kBits[x]) == 0));
            const int16_t is_deep = mask(uint16_t(deep & kBits[x]) != 0);
            costs[x] =
                uint16_t(costs[x] + (mask(clearance < 0) & kWrongCost) +
                         (mask(clearance < hole) & is_deep & kHoleCost) + (mask(clearance < dip) & kDipCost));
            for (size_t c = 0; c < 3; ++c) values[c][x] = uint16_t(values[c][x] + steps[c][x]);
        }
    }
    uint16_t sum = 0;
    for (const uint16_t cost : costs) sum = uint16_t(sum + cost);
    return sum;
}

class Corrector {
  public:
    Corrector(const CellSamples &truth, Texels &texels)
        : truth_(truth), texels_(texels), width_(size_t(texels.size.w)), costs_(truth.size()),
          hole_(int(kHoleClearance * texels.levels_per_pixel)),
          slack_(1 + int(kDipSlack * texels.levels_per_pixel)) {
        for (size_t row = 0; row + width_ < costs_.size(); row += width_)
            for (size_t cell = row; cell + 1 < row + width_; ++cell) costs_[cell] = cost_of(cell);
    }

    void run() {
        for (fault_ = 0; fault_ < costs_.size(); ++fault_) {
            if (!is_faulty()) continue;
            for (const size_t texel : texels_.corners_of(fault_))
                if (is_faulty()) improve_texel(texel);
            if (is_faulty()) flatten_cell();
        }
    }

  private:
    static constexpr float kHoleClearance = 0.08F, kDipSlack = 0.2F; // in pixels

    // The cells around a few texels, with what they would cost after a change.
    struct Trial {
        std::array<std::pair<size_t, int>, 9> cells;
        size_t count = 0;
    };

    bool is_cell(size_t at) const { return at < costs_.size() - width_ && at % width_ + 1 < width_; }
    bool is_crossed(size_t cell) const {
        return truth_[cell].inside != 0 && truth_[cell].inside != kAllInside;
    }
    // A wrong sample or two beside the outline are chance. To chase them would bend straight edges.
    int chance() const { return is_crossed(fault_) ? kWrongCost : 0; }
    bool is_faulty() const { return costs_[fault_] > 2 * chance(); }

    int cost_of(size_t cell) const {
        const Texel *first = &texels_.values[cell];
        const CellCorners corners{first[0], first[1], first[width_], first[width_ + 1]};
        if (is_crossed(cell)) return cost_of_samples(corners, truth_[cell], {hole_, 0});

        // Most cells are clear at a glance, since two channels keep away from the outline at all corners.
        const uint8_t flip = truth_[cell].inside == 0 ? 255 : 0;
        std::array<int, 3> lowest{255, 255, 255};
        int lowest_median = 255;
        for (const Texel &corner : corners) {
            const std::array<int, 3> own{corner[0] ^ flip, corner[1] ^ flip, corner[2] ^ flip};
            for (size_t c = 0; c < 3; ++c) lowest[c] = std::min(lowest[c], own[c]);
            lowest_median = std::min(lowest_median, median_of(own));
        }
        const int dip = std::max(0, lowest_median - 128 - slack_);
        return median_of(lowest) - 128 >= std::max(dip, hole_)
                   ? 0
                   : cost_of_samples(corners, truth_[cell], {hole_, dip});
    }

    // After a change to the square of `side` texels that starts at `first`. Takes the new costs if they are
    // less.
    bool is_improved(size_t first, size_t side) {
        // Most changes do not even mend the fault, and end here.
        const int own_cost = cost_of(fault_);
        int gain = costs_[fault_] - own_cost - chance();
        if (gain <= 0) return false;
        Trial trial;
        for (size_t y = 0; y <= side; ++y) {
            for (size_t x = 0; x <= side; ++x) {
                const size_t cell = first + y * width_ + x - width_ - 1; // wraps around before the first row
                if (cell == fault_ || !is_cell(cell)) continue;
                trial.cells[trial.count++].first = cell;
                gain += costs_[cell];
            }
        }
        for (size_t i = 0; i < trial.count; ++i) {
            gain -= trial.cells[i].second = cost_of(trial.cells[i].first);
            if (gain <= 0) return false;
        }
        for (size_t i = 0; i < trial.count; ++i) costs_[trial.cells[i].first] = trial.cells[i].second;
        costs_[fault_] = own_cost;
        return true;
    }

    void try_value(size_t at, Texel value) {
        const Texel old = std::exchange(texels_.values[at], value);
        if (value != old && !is_improved(at, 1)) texels_.values[at] = old;
    }

    // No change moves the median, which is the distance that the texel stands for.
    void improve_texel(size_t at) {
        const uint8_t median = median_of(texels_.values[at]);
        try_value(at, {median, median, median});
        for (size_t c = 0; c < 3; ++c) {
            for (const int level : {int{median}, (median + texels_.values[at][c]) / 2, 0, 255}) {
                Texel value = texels_.values[at];
                value[c] = uint8_t(level);
                if (median_of(value) == median) try_value(at, value);
            }
        }
    }

    // Some clashes end only when both sides give way.
    void flatten_cell() {
        const std::array<size_t, 4> corners = texels_.corners_of(fault_);
        CellCorners old;
        for (size_t i = 0; i < 4; ++i) {
            old[i] = texels_.values[corners[i]];
            texels_.values[corners[i]].fill(median_of(old[i]));
        }
        if (is_improved(fault_, 2)) return;
        for (size_t i = 0; i < 4; ++i) texels_.values[corners[i]] = old[i];
    }

    const CellSamples &truth_;
    Texels &texels_;
    size_t width_;
    std::vector<int> costs_; // of each cell
    size_t fault_ = 0;       // the cell at hand
    int hole_, slack_;       // in levels
};

} // namespace

CellSamples sample_cells(const Shape &shape, Point origin, Size size) {
    CellSamples cells(size_t(size.w) * size_t(size.h));
    const auto sample_after = [&](double x) {
        const double place = (x - origin.x) * kSamplesPerSide + 0.5;
        return std::clamp(int32_t(place), 0, (size.w - 1) * kSamplesPerSide);
    };
    std::vector<Crossing> crossings;
    for (int32_t line = 0; line < (size.h - 1) * kSamplesPerSide; ++line) {
        shape.find_crossings(origin.y + (line + 0.5) / kSamplesPerSide, crossings);
        CellTruth *row = &cells[size_t(line / kSamplesPerSide) * size_t(size.w)];
        int winding = 0;
        for (size_t i = 0; i + 1 < crossings.size(); ++i) {
            winding += crossings[i].direction;
            if (winding != 0)
                fill_samples(sample_after(crossings[i].x), sample_after(crossings[i + 1].x),
                             line % kSamplesPerSide, row);
        }
    }
    mark_deep_samples(size_t(size.w), cells);
    return cells;
}

void correct_errors(const CellSamples &truth, Texels &texels) { Corrector(truth, texels).run(); }

} // namespace snug::tool::font
