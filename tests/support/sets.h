// Generated size lists of the kinds that users bring. They are the same on every platform.
#pragma once

#include <snugpack/pack.hpp>

#include <random>

namespace snug::test {

// The standard fixes mt19937's numbers, but not those of its distributions.
class Dice {
  public:
    explicit Dice(uint32_t seed) : engine_(seed) {}

    int32_t roll(int32_t low, int32_t high) { return low + int32_t(engine_() % uint32_t(high - low + 1)); }
    bool one_in(int32_t count) { return roll(1, count) == 1; }

  private:
    std::mt19937 engine_;
};

inline std::vector<uint8_t> random_bytes(size_t count, uint32_t seed) {
    Dice dice(seed);
    std::vector<uint8_t> bytes(count);
    for (uint8_t &byte : bytes) byte = uint8_t(dice.roll(0, 255));
    return bytes;
}

// Sides from 1 to `longest`, evenly.
inline std::vector<Size> uniform_sizes(size_t count, int32_t longest, uint32_t seed = 1) {
    Dice dice(seed);
    std::vector<Size> sizes(count);
    for (Size &size : sizes) size = {dice.roll(1, longest), dice.roll(1, longest)};
    return sizes;
}

// Few heights and many repeats.
inline std::vector<Size> glyph_sizes(size_t count, uint32_t seed = 1) {
    Dice dice(seed);
    std::vector<Size> sizes(count);
    for (Size &size : sizes)
        size = {dice.roll(3, 12) + dice.roll(2, 12),
                dice.one_in(8) ? dice.roll(4, 30) : 13 + 5 * dice.roll(0, 2)};
    return sizes;
}

// Many small ones and a few that are far larger, often in runs as an animation's frames are.
inline std::vector<Size> sprite_sizes(size_t count, uint32_t seed = 1) {
    Dice dice(seed);
    std::vector<Size> sizes;
    while (sizes.size() < count) {
        int32_t scale = 24;
        while (scale < 700 && dice.one_in(3)) scale *= 2;
        const Size first{dice.roll(scale / 3, scale), dice.roll(scale / 3, scale)};
        for (int32_t frames = dice.one_in(4) ? dice.roll(2, 8) : 1; frames > 0 && sizes.size() < count;
             --frames)
            sizes.push_back({first.w + dice.roll(0, 3), first.h + dice.roll(0, 3)});
    }
    return sizes;
}

} // namespace snug::test
