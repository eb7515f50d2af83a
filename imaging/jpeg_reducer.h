// Shrinks a JPEG's opaque rows by a whole factor as they are decoded, with a triangle filter. That is cheap
// beside the Resampler's filter and, unlike libjpeg's averages of blocks, leaves no moiré worth seeing.
#pragma once

#include "imaging/decoder.h"

#include <array>
#include <vector>

namespace snug::tool {

class JpegReducer {
  public:
    static constexpr int32_t kMaxFactor = 8; // so that a column's sum fits in 16 bits

    // `take` gets the rows of the result, whose sides are rounded up.
    JpegReducer(Size source, int32_t factor, const RowSink &take);

    void add_row(std::span<const Pixel> row);

  private:
    void accumulate(std::span<const Pixel> row);
    void give_row();

    size_t factor_, width_, height_;
    const RowSink &take_;
    std::array<int16_t, size_t{2} * kMaxFactor> down_{}, across_{}; // weights
    std::vector<int16_t> current_, next_; // sums for two rows of the result, with room at both ends
    std::vector<size_t> firsts_;
    std::vector<int16_t> sums_; // of one row of the result, in both directions
    std::vector<Pixel> result_;
    size_t rows_in_ = 0;
    size_t rows_summed_ = 0; // with the repeats of the first and the last
};

} // namespace snug::tool
