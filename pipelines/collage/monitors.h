// Monitors' rectangles, written as xrandr writes them: 1920x1080+0+0.
#pragma once

#include "pipelines/settings/table.h"

namespace snug::tool {

// Each value holds one, or several between commas. They are moved so that the box around them starts at 0, 0,
// and mirrored monitors count once. Throws a UsageError.
std::vector<Rect> parse_monitors(const Values &values);
std::string print_monitors(std::span<const Rect> monitors);

// For the result of `parse_monitors`.
Size size_around(std::span<const Rect> monitors);

} // namespace snug::tool
