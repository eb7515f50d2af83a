#include "pipelines/font/msdf/correction.h"

#include <utility>

namespace snug::tool::font {
namespace {

constexpr int kSamplesPerSide = 8;
constexpr uint64_t kAllInside = ~uint64_t{0};

// Sets the samples from `first` to before `last` in one row of samples.
void fill_samples(int32_t first, int32_t last, int32_t line, uint64_t *cells) {
    while (first < last) {
        const int32_t cell = first / kSamplesPerSide;
        const int32_t end = std::min(last, (cell + 1) * kSamplesPerSide);
        const uint64_t bits = (uint64_t{1} << (end - first)) - 1;
        cells[cell] |= bits << (line * kSamplesPerSide + first % kSamplesPerSide);
        first = end;
    }
}

using CellCorners = std::array<Texel, 4>;

// How many samples have their median on the wrong side of `level` - 0.5. All fits in 16 bits, so that a
// compiler can take a row at once.
int count_wrong_samples(const CellCorners &corners, int level, uint64_t inside) {
    using Row = std::array<uint16_t, kSamplesPerSide>;
    static constexpr Row kShares{1, 3, 5, 7, 9, 11, 13, 15}, kBits{1, 2, 4, 8, 16, 32, 64, 128};
    std::array<Row, 3> values, steps;
    for (size_t c = 0; c < 3; ++c) {
        for (size_t x = 0; x < kSamplesPerSide; ++x) {
            const auto low = uint16_t(corners[0][c] * (16 - kShares[x]) + corners[1][c] * kShares[x]);
            const auto high = uint16_t(corners[2][c] * (16 - kShares[x]) + corners[3][c] * kShares[x]);
            values[c][x] = uint16_t(15 * low + high + 0x8000); // so that they compare as signed numbers
            steps[c][x] = uint16_t(2 * (high - low));
        }
    }
    const auto limit = int16_t(level * 256 - 128 - 0x8000);
    Row wrong{};
    for (int y = 0; y < kSamplesPerSide; ++y, inside >>= kSamplesPerSide) {
        const auto row = uint16_t(inside);
#pragma GCC unroll 1 // or else it is unrolled before it can become vector code
        for (size_t x = 0; x < kSamplesPerSide; ++x) {
            const int16_t median =
                median_of(std::array{int16_t(values[0][x]), int16_t(values[1][x]), int16_t(values[2][x])});
            wrong[x] = uint16_t(wrong[x] + ((median > limit) != (uint16_t(row & kBits[x]) != 0)));
            for (size_t c = 0; c < 3; ++c) values[c][x] = uint16_t(values[c][x] + steps[c][x]);
        }
    }
    int sum = 0;
    for (const uint16_t count : wrong) sum += count;
    return sum;
}

class Corrector {
  public:
    Corrector(const CellSamples &inside, Texels &texels)
        : inside_(inside), texels_(texels), width_(size_t(texels.size.w)), costs_(inside.size()),
          slack_(1 + int(kSpeckleDepth * texels.levels_per_pixel)) {
        for (size_t cell = 0; cell < costs_.size(); ++cell)
            if (is_cell(cell)) costs_[cell] = cost_of(cell);
    }

    void run() {
        std::vector<bool> is_tried(costs_.size());
        for (size_t cell = 0; cell < costs_.size(); ++cell) {
            if (!is_faulty(cell)) continue;
            for (const size_t texel : texels_.corners_of(cell)) {
                if (!is_tried[texel] && is_faulty(cell)) improve_texel(texel);
                is_tried[texel] = true;
            }
            if (is_faulty(cell)) flatten_cell(cell);
        }
    }

  private:
    static constexpr int kWrongSampleCost = 16;  // against 1 for a sample of a speckle
    static constexpr float kSpeckleDepth = 0.2F; // in pixels

    // The cells around a few texels, with what they would cost after a change.
    struct Trial {
        std::array<std::pair<size_t, int>, 9> cells;
        size_t count = 0;
    };

    bool is_cell(size_t at) const { return at < costs_.size() - width_ && at % width_ + 1 < width_; }
    bool is_crossed(size_t cell) const { return inside_[cell] != 0 && inside_[cell] != kAllInside; }
    // A sample or two beside the outline are chance, and the fitting deals with them better.
    bool is_faulty(size_t cell) const { return costs_[cell] > (is_crossed(cell) ? 2 * kWrongSampleCost : 0); }

    // A speckle is a dip towards the outline's level. It shows in small text, and in a shader's outline or
    // glow.
    int cost_of(size_t cell) const {
        CellCorners corners;
        std::ranges::transform(texels_.corners_of(cell), corners.begin(),
                               [&](size_t at) { return texels_.values[at]; });
        if (is_crossed(cell)) return kWrongSampleCost * count_wrong_samples(corners, 128, inside_[cell]);

        // Seen as if it were inside.
        const uint8_t flip = inside_[cell] == 0 ? 255 : 0;
        Texel lowest{255, 255, 255};
        int lowest_median = 255;
        for (Texel &corner : corners) {
            for (size_t c = 0; c < 3; ++c) lowest[c] = std::min(lowest[c], corner[c] ^= flip);
            lowest_median = std::min<int>(lowest_median, median_of(corner));
        }
        const int floor = std::max(128, lowest_median - slack_);
        if (median_of(lowest) >= floor) return 0;
        const int dipped = count_wrong_samples(corners, floor, kAllInside);
        return dipped == 0 ? 0 : dipped + kWrongSampleCost * count_wrong_samples(corners, 128, kAllInside);
    }

    // After a change to the square of `side` texels that starts at `first`. Takes the new costs if they are
    // less.
    bool is_improved(size_t first, size_t side) {
        Trial trial;
        int gain = 0;
        for (size_t y = 0; y <= side; ++y) {
            for (size_t x = 0; x <= side; ++x) {
                const size_t cell = first + y * width_ + x - width_ - 1; // wraps around before the first row
                if (!is_cell(cell)) continue;
                trial.cells[trial.count++].first = cell;
                gain += costs_[cell];
            }
        }
        for (size_t i = 0; i < trial.count; ++i) {
            gain -= trial.cells[i].second = cost_of(trial.cells[i].first);
            if (gain <= 0) return false;
        }
        for (size_t i = 0; i < trial.count; ++i) costs_[trial.cells[i].first] = trial.cells[i].second;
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
    void flatten_cell(size_t cell) {
        const std::array<size_t, 4> corners = texels_.corners_of(cell);
        CellCorners old;
        for (size_t i = 0; i < 4; ++i) {
            old[i] = texels_.values[corners[i]];
            texels_.values[corners[i]].fill(median_of(old[i]));
        }
        if (is_improved(cell, 2)) return;
        for (size_t i = 0; i < 4; ++i) texels_.values[corners[i]] = old[i];
    }

    const CellSamples &inside_;
    Texels &texels_;
    size_t width_;
    std::vector<int> costs_; // of each cell
    int slack_;              // in levels
};

} // namespace

CellSamples sample_cells(const Shape &shape, Point origin, Size size) {
    CellSamples cells(size_t(size.w) * size_t(size.h));
    const auto sample_after = [&](double x) {
        return std::clamp(int32_t((x - origin.x) * kSamplesPerSide + 0.5), 0, (size.w - 1) * kSamplesPerSide);
    };
    std::vector<Crossing> crossings;
    for (int32_t line = 0; line < (size.h - 1) * kSamplesPerSide; ++line) {
        shape.find_crossings(origin.y + (line + 0.5) / kSamplesPerSide, crossings);
        uint64_t *row = &cells[size_t(line / kSamplesPerSide) * size_t(size.w)];
        int winding = 0;
        for (size_t i = 0; i + 1 < crossings.size(); ++i) {
            winding += crossings[i].direction;
            if (winding != 0)
                fill_samples(sample_after(crossings[i].x), sample_after(crossings[i + 1].x),
                             line % kSamplesPerSide, row);
        }
    }
    return cells;
}

void correct_errors(const CellSamples &inside, Texels &texels) { Corrector(inside, texels).run(); }

} // namespace snug::tool::font
