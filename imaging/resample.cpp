#include "imaging/resample.h"

#include "imaging/avx2.h"
#include "imaging/filter_passes.h"
#include "imaging/opacity.h"
#include "imaging/weighted_sums.h"

#include <cstdlib>
#include <numeric>
#include <utility>

namespace snug::tool {
namespace {

constexpr size_t kChannels = sizeof(Pixel);

// A sample is a quarter of colour times alpha, which leaves room in 16 bits for the filter's overshoot.
constexpr int16_t premultiplied(uint8_t colour, uint8_t alpha) {
    return int16_t(uint16_t(colour * alpha + 2) >> 2);
}
constexpr int16_t kOpaqueSample = premultiplied(255, 255);

constexpr size_t rounded_up(size_t count, size_t step) { return (count + step - 1) / step * step; }

// `t` has 16 bits of fraction.
int64_t catmull_rom(int64_t t) {
    constexpr int64_t kOne = 1 << 16;
    if (t >= 2 * kOne) return 0;
    const int64_t square = t * t / kOne;
    const int64_t cube = square * t / kOne;
    return t < kOne ? 3 * cube - 5 * square + 2 * kOne : 5 * square - cube - 8 * t + 4 * kOne;
}

// In this and the next, an opaque row takes a loop that treats all channels alike, which vectorises well.
void premultiply_row(std::span<const Pixel> row, int16_t *out) {
    const auto *bytes = reinterpret_cast<const uint8_t *>(row.data());
    for (size_t i = 0; i < row.size_bytes(); ++i) out[i] = premultiplied(bytes[i], 255);
    if (is_opaque(row)) return;
    for (const Pixel p : row)
        for (const uint8_t colour : {p.r, p.g, p.b, uint8_t{255}}) *out++ = premultiplied(colour, p.a);
}

uint8_t to_byte(int16_t sample) {
    constexpr uint32_t kReciprocal = (255 << 16) / kOpaqueSample;
    return uint8_t(uint16_t(std::min(sample, kOpaqueSample) + 32) * kReciprocal >> 16);
}

bool has_only_opaque_samples(std::span<const int16_t> samples) {
    using Samples = std::array<int16_t, kChannels>;
    uint64_t differences = 0;
    for (size_t i = 0; i < samples.size(); i += kChannels) {
        uint64_t bits = 0;
        std::memcpy(&bits, &samples[i], sizeof bits);
        differences |= bits ^ std::bit_cast<uint64_t>(Samples{0, 0, 0, kOpaqueSample});
    }
    return std::bit_cast<Samples>(differences)[3] == 0;
}

void straighten_row(const int16_t *samples, std::span<Pixel> row) {
    auto *bytes = reinterpret_cast<uint8_t *>(row.data());
    for (size_t i = 0; i < row.size_bytes(); ++i) bytes[i] = to_byte(samples[i]);
    if (has_only_opaque_samples({samples, row.size_bytes()})) return;
    for (Pixel &p : row) {
        const int16_t *own = std::exchange(samples, samples + kChannels);
        const int16_t alpha = own[3];
        if (alpha == kOpaqueSample) continue;
        const auto colour = [&](int16_t sample) {
            return uint8_t((std::min(sample, alpha) * 255 + alpha / 2) / alpha);
        };
        p = p.a == 0 ? Pixel{} : Pixel{colour(own[0]), colour(own[1]), colour(own[2]), p.a};
    }
}

} // namespace

Resampler::Filter::Filter(int64_t source_length, int64_t start, int64_t length, int64_t units_per_pixel,
                          int64_t count) {
    // Positions are in a unit that makes every centre a whole number.
    const int64_t pixel = 2 * count * units_per_pixel;
    const int64_t step = std::max(pixel, 2 * length);
    const int64_t reach = std::min<int64_t>(source_length, 2 * ((2 * step + pixel - 1) / pixel));
    taps = rounded_up(size_t(reach), 2);
    weights.reserve(size_t(count) * taps);
    std::vector<int64_t> exact(taps);
    for (int64_t i = 0; i < count; ++i) {
        const int64_t centre = 2 * start * count + (2 * i + 1) * length - pixel / 2;
        const int64_t lowest = centre - 2 * step;
        const int64_t first = std::min(lowest < 0 ? 0 : lowest / pixel + 1, source_length - reach);
        firsts.push_back(size_t(first));
        for (int64_t tap = 0; tap < reach; ++tap)
            exact[size_t(tap)] = catmull_rom((std::abs((first + tap) * pixel - centre) << 16) / step);
        append_normalised(exact);
    }
}

// Rounding the running sum makes the weights add up to exactly one.
void Resampler::Filter::append_normalised(std::span<const int64_t> exact) {
    const int64_t total = std::accumulate(exact.begin(), exact.end(), int64_t{0});
    int64_t sum = 0;
    int64_t given = 0;
    for (const int64_t weight : exact) {
        sum += weight;
        const int64_t due = (sum * (1 << kWeightBits) + total / 2) / total;
        weights.push_back(int16_t(due - std::exchange(given, due)));
    }
}

Resampler::Resampler(Size source, Rect part, int32_t units_per_pixel, Size to)
    : across_(source.w, part.x, part.w, units_per_pixel, to.w),
      down_(source.h, part.y, part.h, units_per_pixel, to.h), source_height_(size_t(source.h)),
      source_row_(rounded_up(size_t(source.w), 2) * kChannels),
      sums_(rounded_up(size_t(to.w) * kChannels, kColumnFilterStep)), ring_(down_.taps * sums_.size()),
      window_(down_.taps), result_(Image::unfilled(to)) {}

void Resampler::add_row(std::span<const Pixel> row) {
    const size_t y = rows_in_++;
    const auto is_unfinished = [&] { return rows_out_ < down_.firsts.size(); };
    if (!is_unfinished() || y < down_.firsts[rows_out_]) return;
    with_widest_vectors([&] { premultiply_row(row, source_row_.data()); });
    RowFilter{across_.firsts, across_.weights.data(), across_.taps, across_.taps}.apply(source_row_.data(),
                                                                                        in_ring(y));
    while (is_unfinished() && std::min(down_.firsts[rows_out_] + down_.taps, source_height_) <= rows_in_)
        filter_down(rows_out_++);
}

void Resampler::filter_down(size_t y) {
    for (size_t tap = 0; tap < window_.size(); ++tap) window_[tap] = in_ring(down_.firsts[y] + tap);
    ColumnFilter{window_, &down_.weights[y * window_.size()]}.apply(sums_);
    with_widest_vectors([&] { straighten_row(sums_.data(), result_.row(int32_t(y))); });
}

Image resample(const Image &image, Size to) {
    Resampler resampler(image.size(), {0, 0, image.size().w, image.size().h}, 1, to);
    for (int32_t y = 0; y < image.size().h; ++y) resampler.add_row(image.row(y));
    return resampler.take_result();
}

Image resample_channels(const Image &image, Size to) {
    const auto resampled = [&](Pixel (*as_opaque)(Pixel)) {
        Image opaque = Image::unfilled(image.size());
        std::ranges::transform(image.pixels(), opaque.pixels().begin(), as_opaque);
        return resample(opaque, to);
    };
    Image result = resampled([](Pixel pixel) { return Pixel{pixel.r, pixel.g, pixel.b, 255}; });
    const Image alphas = resampled([](Pixel pixel) { return Pixel{pixel.a, 0, 0, 255}; });
    for (size_t i = 0; i < result.pixels().size(); ++i) result.pixels()[i].a = alphas.pixels()[i].r;
    return result;
}

} // namespace snug::tool
