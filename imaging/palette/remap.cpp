#include "imaging/palette/remap.h"

#include "imaging/palette/nearest.h"

#include <bit>

namespace snug::tool {
namespace {

// Floyd and Steinberg's error diffusion, for one row and the next. Errors are in sixteenths.
class DiffusedErrors {
  public:
    explicit DiffusedErrors(size_t width) : here_(width + 2), below_(width + 2) {}

    // Only colour is dithered: noise in alpha would fray the outline.
    ColourPoint added_to(ColourPoint colour, size_t x, int32_t limit) const {
        for (size_t axis = 0; axis < ColourSpace::kAlphaAxis; ++axis)
            colour[axis] += std::clamp(here_[x + 1][axis] / 16, -limit, limit);
        return colour;
    }

    // A quarter is let go, so that flat areas settle.
    void spread(size_t x, const ColourPoint &wanted, const ColourPoint &given) {
        for (size_t axis = 0; axis < ColourSpace::kAlphaAxis; ++axis) {
            const int32_t error = (wanted[axis] - given[axis]) * 3 / 4;
            here_[x + 2][axis] += 7 * error;
            below_[x][axis] += 3 * error;
            below_[x + 1][axis] += 5 * error;
            below_[x + 2][axis] += error;
        }
    }

    void next_row() {
        here_.swap(below_);
        std::ranges::fill(below_, ColourPoint{});
    }

  private:
    std::vector<ColourPoint> here_, below_;
};

std::vector<ColourPoint> points_of(const Palette &palette, const ColourSpace &space) {
    std::vector<ColourPoint> points;
    for (const Pixel colour : palette.colours) points.push_back(space.point_of(colour));
    return points;
}

class Remapper {
  public:
    Remapper(const Palette &palette, const ColourSpace &space)
        : palette_(palette), space_(space), nearest_(points_of(palette, space)) {
        // Faint colours that differ can have one point, so an exact palette is searched by its pixels.
        if (is_exact()) {
            for (size_t i = 0; i < palette.colours.size(); ++i)
                guesses_[exact_slot(palette.colours[i])] = uint8_t(i);
            return;
        }
        uint8_t guess = 0;
        for (uint32_t slot = 0; slot < guesses_.size(); ++slot) {
            const auto level = [slot](int shift) { return uint8_t((slot >> shift & 15) * 17); };
            const Pixel sample{level(0), level(4), level(8), kAlphaSamples[slot >> 12]};
            guesses_[slot] = guess = nearest_.find(space.point_of(sample), guess);
        }
    }

    bool is_exact() const { return palette_.mean_error == 0; }

    uint8_t index_of(Pixel pixel) const {
        if (!is_exact()) return nearest_.find(space_.point_of(pixel), guess_for(pixel));
        const std::vector<Pixel> &colours = palette_.colours;
        const uint8_t guess = guesses_[exact_slot(pixel)];
        return colours[guess] == pixel ? guess : uint8_t(std::ranges::find(colours, pixel) - colours.begin());
    }

    void map_row(std::span<const Pixel> row, uint8_t *out) const {
        for (size_t x = 0; x < row.size(); ++x) {
            if (x > 0 && row[x] == row[x - 1]) {
                out[x] = out[x - 1];
                continue;
            }
            out[x] = index_of(row[x]);
            if (x > 0 && out[x] != out[x - 1] && may_continue_run(row[x], out[x], out[x - 1]))
                out[x] = out[x - 1];
        }
    }

    void dither_row(std::span<const Pixel> row, DiffusedErrors &errors, uint8_t *out) const {
        // A colour that is far from all of the palette would pile up its error, and leave specks.
        constexpr int32_t kMaxShift = 24 * ColourSpace::kStep;
        for (size_t x = 0; x < row.size(); ++x) {
            if (row[x].a == 0) {
                out[x] = index_of(row[x]);
                continue;
            }
            const ColourPoint wanted =
                errors.added_to(space_.point_of(row[x]), x, kMaxShift * row[x].a / 255);
            out[x] = nearest_.find(wanted, guess_for(row[x]));
            errors.spread(x, wanted, nearest_[out[x]]);
        }
        errors.next_row();
    }

  private:
    static constexpr std::array<uint8_t, 6> kAlphaSamples{0, 32, 96, 160, 224, 255};

    uint8_t guess_for(Pixel pixel) const {
        const int alpha = pixel.a == 0 ? 0 : pixel.a == 255 ? 5 : 1 + pixel.a / 64;
        return guesses_[size_t(pixel.r >> 4 | (pixel.g & 0xf0) | (pixel.b & 0xf0) << 4 | alpha << 12)];
    }

    size_t exact_slot(Pixel pixel) const { return std::bit_cast<uint32_t>(pixel) * 0x9e3779b1U >> 18; }

    // Where two colours are almost equally near, the one that makes a run compresses better.
    // bench/palette_bench.py shows what this trades.
    bool may_continue_run(Pixel pixel, uint8_t best, uint8_t previous) const {
        if (is_exact()) return false;
        const ColourPoint colour = space_.point_of(pixel);
        const int32_t least = squared_distance(colour, nearest_[best]);
        return least > 0 && nearest_.suits(colour, previous) &&
               squared_distance(colour, nearest_[previous]) - least <= palette_.mean_error * 3 / 4;
    }

    const Palette &palette_;
    const ColourSpace &space_;
    NearestColour nearest_;
    std::vector<uint8_t> guesses_ = std::vector<uint8_t>(kAlphaSamples.size() << 12);
};

} // namespace

std::vector<uint8_t> remap_to_palette(WholePage &page, const Palette &palette, const ColourSpace &space) {
    const Remapper remapper(palette, space);
    const bool dithers = page.encoding.dithers && !remapper.is_exact();
    const std::span<Pixel> pixels = page.pixels.pixels();
    std::vector<uint8_t> indices(pixels.size(), remapper.index_of(page.blank));
    page.context.run("writing", page.sprites.size(), [&](size_t i) {
        const Rect sprite = page.sprites[i];
        DiffusedErrors errors(dithers ? size_t(sprite.w) : 0);
        for (int32_t y = sprite.y; y < sprite.y + sprite.h; ++y) {
            const std::span<const Pixel> row = page.pixels.row(y).subspan(size_t(sprite.x), size_t(sprite.w));
            uint8_t *out = &indices[size_t(row.data() - pixels.data())];
            dithers ? remapper.dither_row(row, errors, out) : remapper.map_row(row, out);
        }
    });
    std::ranges::transform(indices, pixels.begin(), [&](uint8_t index) { return palette.colours[index]; });
    return indices;
}

} // namespace snug::tool
