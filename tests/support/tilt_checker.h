// Judges a tilted layout by the public contract alone, with no tolerance. It shares no code or method with
// the library: it measures the distances between edges.
#pragma once

#include <snugpack/tilt.hpp>

#include <string>

namespace snug::test {

// The first rule that the layout breaks; empty if it keeps them all.
std::string fault_in(const TiltLayout &layout, std::span<const Size> sizes, const PackOptions &options);

// The part of that which concerns the items' places.
std::string fault_in(std::span<const Pose> poses, std::span<const Size> sizes, Size page,
                     const PackOptions &options);

} // namespace snug::test
