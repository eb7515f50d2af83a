#pragma once

#include <cmath>
#include <cstdint>

namespace snug::detail {

template <class T> constexpr T ceil_div(T dividend, T divisor) { return (dividend + divisor - 1) / divisor; }

inline int64_t floor_sqrt(int64_t value) {
    auto root = int64_t(std::sqrt(double(value)));
    while (root * root > value) --root;
    while ((root + 1) * (root + 1) <= value) ++root;
    return root;
}

} // namespace snug::detail
