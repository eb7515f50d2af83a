// The true optimum of a tiny problem, by the public contract alone. It shares no code or method with the
// library: it tries every page by rising area, and on it every order of the items.
#pragma once

#include <snugpack/pack.hpp>

#include <optional>

namespace snug::test {

// Of one page that holds all items, if there is one with at most `most_area`. Pins are not supported.
std::optional<int64_t> least_page_area(std::span<const Size> sizes, const PackOptions &options,
                                       int64_t most_area);

} // namespace snug::test
