#pragma once

#include <string>

namespace snug::tool {

// Whether a shell pattern, in any letter case, fits a sprite's name or one of the folders that lead to it.
// * also stands for slashes. A pattern without a slash may fit at any depth.
bool matches_pattern(const std::string &pattern, const std::string &name);

} // namespace snug::tool
