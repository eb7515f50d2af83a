#pragma once

#include <string_view>

namespace snug::tool {

// Whether a shell pattern fits `name`, or a part of it that a slash follows. It knows *, ?, sets in brackets
// and backslashes. * and ? also stand for slashes, and A to Z match in either case.
bool fits_glob(std::string_view pattern, std::string_view name);

} // namespace snug::tool
