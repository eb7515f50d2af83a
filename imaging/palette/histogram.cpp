#include "imaging/palette/histogram.h"

#include <bit>
#include <utility>

namespace snug::tool {
namespace {

class ColourBins {
  public:
    explicit ColourBins(size_t pixel_count)
        : slot_bits_(std::min(int(std::bit_width(pixel_count)) + 1, kMaxSlotBits)),
          slots_(size_t{1} << slot_bits_) {}

    void add(Pixel pixel, const ColourPoint &point, int64_t count) {
        bin_of(pixel).sum.add(point, count);
        while (bins_.size() > kMaxBins) drop_a_bit();
    }

    Histogram histogram() const {
        Histogram all;
        for (const Bin &bin : bins_) {
            all.colours.push_back({bin.sum.mean(), bin.sum.count});
            if (dropped_bits_ == 0) all.exact.push_back(bin.first);
        }
        return all;
    }

  private:
    static constexpr int kMaxSlotBits = 18;
    static constexpr size_t kMaxBins = size_t{1} << 16;

    struct Bin {
        uint32_t key;
        Pixel first;
        ColourSum sum{};
    };

    // Two of the dropped bits tell the kind of alpha.
    uint32_t key_of(Pixel pixel) const {
        if (dropped_bits_ == 0) return std::bit_cast<uint32_t>(pixel);
        const uint32_t kept = 0x01010101U * (0xffU << dropped_bits_ & 0xffU);
        const Pixel kind{uint8_t(pixel.a == 0), uint8_t(pixel.a == 255), 0, 0};
        return (std::bit_cast<uint32_t>(pixel) & kept) | std::bit_cast<uint32_t>(kind);
    }

    Bin &bin_of(Pixel pixel) {
        const uint32_t key = key_of(pixel);
        auto slot = size_t(key * uint64_t{0x9e3779b97f4a7c15} >> (64 - slot_bits_));
        for (; slots_[slot] != 0; slot = (slot + 1) & (slots_.size() - 1))
            if (Bin &bin = bins_[slots_[slot] - 1]; bin.key == key) return bin;
        slots_[slot] = uint32_t(bins_.size() + 1);
        return bins_.emplace_back(Bin{key, pixel});
    }

    void drop_a_bit() {
        ++dropped_bits_;
        std::ranges::fill(slots_, 0);
        for (const Bin &bin : std::exchange(bins_, {}))
            bin_of(bin.first).sum.add(bin.sum.mean(), bin.sum.count);
    }

    int slot_bits_;
    std::vector<uint32_t> slots_; // a bin's number plus one
    std::vector<Bin> bins_;
    int dropped_bits_ = 0;
};

} // namespace

Histogram count_colours(const Image &image, const ColourSpace &space) {
    const std::span<const Pixel> pixels = image.pixels();
    ColourBins bins(pixels.size());
    for (size_t start = 0, end = 0; start < pixels.size(); start = end) {
        while (end < pixels.size() && pixels[end] == pixels[start]) ++end;
        bins.add(pixels[start], space.point_of(pixels[start]), int64_t(end - start));
    }
    return bins.histogram();
}

} // namespace snug::tool
