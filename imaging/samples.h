// Samples of any depth are widened to 16 bits, so that they are rounded only once on their way to 8.
#pragma once

#include <algorithm>
#include <cstdint>

namespace snug::tool {

constexpr uint32_t kFullSample = 65535;

// `most` is the largest value of its depth.
inline uint16_t widened_sample(uint32_t value, uint32_t most) {
    return uint16_t((std::min(value, most) * kFullSample + most / 2) / most);
}

inline uint8_t narrowed_sample(uint32_t wide) { return uint8_t((wide + 128) / 257); }

inline uint16_t unpremultiplied_sample(uint32_t wide, uint32_t alpha) {
    return alpha == 0 ? uint16_t{0} : widened_sample(wide, alpha);
}

} // namespace snug::tool
