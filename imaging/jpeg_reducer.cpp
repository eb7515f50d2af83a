#include "imaging/jpeg_reducer.h"

#include "imaging/avx2.h"
#include "imaging/filter_passes.h"
#include "imaging/weighted_sums.h"

#include <cstdlib>
#include <utility>

namespace snug::tool {

// A result's triangle starts half a block before its own block, and is two blocks wide.
JpegReducer::JpegReducer(Size source, int32_t factor, const RowSink &take)
    : factor_(size_t(factor)), width_(size_t(source.w)), height_(size_t(source.h)), take_(take),
      current_((width_ + 2 * factor_) * sizeof(Pixel)), next_(current_.size()),
      firsts_((width_ + factor_ - 1) / factor_), sums_(firsts_.size() * sizeof(Pixel)),
      result_(firsts_.size()) {
    for (size_t i = 0; i < firsts_.size(); ++i) firsts_[i] = i * factor_;
    const int32_t total = 2 * factor * factor;
    int32_t sum = 0;
    int32_t given = 0;
    for (int32_t tap = 0; tap < 2 * factor; ++tap) {
        const int32_t weight = 2 * factor - std::abs(2 * (tap - factor / 2) + 1 - factor);
        sum += weight;
        const int32_t due = (sum << kWeightBits) / total;
        down_[size_t(tap)] = int16_t(weight);
        across_[size_t(tap)] = int16_t(due - std::exchange(given, due));
    }
}

void JpegReducer::add_row(std::span<const Pixel> row) {
    const size_t blocks = (height_ + factor_ - 1) / factor_;
    const size_t due = ++rows_in_ < height_ ? rows_in_ + factor_ / 2 : (blocks + 1) * factor_;
    while (rows_summed_ < due) {
        with_widest_vectors([&] { accumulate(row); });
        if (++rows_summed_ % factor_ != 0) continue;
        if (rows_summed_ > factor_) give_row();
        std::swap(current_, next_);
        std::ranges::fill(next_, int16_t{0});
    }
}

void JpegReducer::accumulate(std::span<const Pixel> row) {
    const auto *bytes = reinterpret_cast<const uint8_t *>(row.data());
    const int16_t rising = down_[rows_summed_ % factor_];
    const int16_t falling = down_[rows_summed_ % factor_ + factor_];
    int16_t *current = &current_[factor_ / 2 * sizeof(Pixel)];
    int16_t *next = &next_[factor_ / 2 * sizeof(Pixel)];
    for (size_t i = 0; i < row.size_bytes(); ++i) {
        const int16_t sample = bytes[i];
        current[i] = int16_t(current[i] + falling * sample);
        next[i] = int16_t(next[i] + rising * sample);
    }
}

void JpegReducer::give_row() {
    constexpr size_t kSamples = sizeof(Pixel);
    // The outermost pixels repeat.
    const size_t start = factor_ / 2 * kSamples;
    for (size_t i = start; i-- > 0;) current_[i] = current_[i + kSamples];
    for (size_t i = start + width_ * kSamples; i < current_.size(); ++i) current_[i] = current_[i - kSamples];

    RowFilter{firsts_, across_.data(), 2 * factor_, 0}.apply(current_.data(), sums_.data());
    // Rounded up, so that alpha stays 255. It is too little for a byte to overflow.
    const auto reciprocal =
        uint16_t(((size_t{1} << 18) + 2 * factor_ * factor_ - 1) / (2 * factor_ * factor_));
    auto *bytes = reinterpret_cast<uint8_t *>(result_.data());
    for (const int16_t sum : sums_)
        *bytes++ = uint8_t((uint16_t(uint32_t{uint16_t(sum)} * reciprocal >> 16) + 2) >> 2);
    take_(result_);
}

} // namespace snug::tool
