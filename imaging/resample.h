// Resizing with a Catmull-Rom filter that widens as the image shrinks, so that fine detail does not alias.
// It works on premultiplied alpha, and in integers, so the bytes are the same on every CPU. Opaque images
// stay opaque, and alpha stays 0 where nothing is visible within two pixels of the coarser image.
#pragma once

#include "imaging/image.h"

#include <vector>

namespace snug::tool {

Image resample(const Image &image, Size to);
// Each channel by itself, for pixels whose colour counts at any alpha.
Image resample_channels(const Image &image, Size to);

// Takes the source row by row, so it need not be in memory.
class Resampler {
  public:
    // Resizes only `part`, which is measured in units of 1 / `units_per_pixel` of a source pixel.
    Resampler(Size source, Rect part, int32_t units_per_pixel, Size to);

    void add_row(std::span<const Pixel> row);
    // After the last row.
    Image take_result() { return std::move(result_); }

  private:
    // Along one axis, each result is a weighted sum of `taps` neighbouring sources.
    struct Filter {
        Filter(int64_t source_length, int64_t start, int64_t length, int64_t units_per_pixel, int64_t count);
        void append_normalised(std::span<const int64_t> exact);

        size_t taps; // even; the last may lie past the source, with no weight
        std::vector<size_t> firsts;
        std::vector<int16_t> weights;
    };

    int16_t *in_ring(size_t y) { return &ring_[y % down_.taps * sums_.size()]; }
    void filter_down(size_t y);

    Filter across_, down_;
    size_t source_height_;
    std::vector<int16_t> source_row_; // premultiplied, as are the next two
    std::vector<int16_t> sums_;       // one row of the result
    std::vector<int16_t> ring_;       // the latest source rows, filtered across
    std::vector<const int16_t *> window_;
    size_t rows_in_ = 0;
    size_t rows_out_ = 0;
    Image result_;
};

} // namespace snug::tool
