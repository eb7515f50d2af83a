// Packing at any angle for C++20:
//
//     const snug::TiltLayout layout = snug::tilt(tiles, {.width = 163, .height = 163});
//     if (!layout) return fail(layout.error_text());
//     for (size_t i = 0; i < tiles.size(); ++i) draw(tiles[i], layout[i].cx, layout[i].cy, layout[i].angle);
//
// <snugpack/tilt.h> describes the options and results. It takes the same ranges as snug::pack.
#pragma once

#include <snugpack/require_cpp20.hpp>
#ifdef SNUG_HAS_CPP20

#include <snugpack/pack.hpp>
#include <snugpack/tilt.h>

namespace snug {

using Pose = snug_pose;

// A range of poses, in the order of the items.
class TiltLayout : public wrapper::Result<snug_tilt_layout, snug_tilt_layout_free> {
  public:
    using Result::Result;

    const Pose &operator[](size_t item) const { return plain().poses[item]; }
    const Pose *begin() const { return plain().poses; }
    const Pose *end() const { return plain().poses + size(); }
    Size page() const { return plain().page; }

    double waste() const { return plain().waste; }
    int64_t lower_bound_area() const { return plain().lower_bound_area; }
    bool proved_optimal() const { return plain().proved_optimal; }
    bool stopped_early() const { return plain().stopped_early; }
};

template <class Items, class SizeOf>
requires std::invocable<SizeOf &, decltype(*std::begin(std::declval<const Items &>()))>
[[nodiscard]] TiltLayout tilt(const Items &items, SizeOf size_of, const PackOptions &options = {}) {
    return wrapper::call_with<TiltLayout>(snug_tilt, wrapper::sizes_of(items, size_of), options);
}

template <class Items> [[nodiscard]] TiltLayout tilt(const Items &items, const PackOptions &options = {}) {
    return tilt(items, std::identity{}, options);
}

} // namespace snug

#endif
