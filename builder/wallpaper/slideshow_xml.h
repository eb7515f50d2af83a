// GNOME's slideshow format.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

using StartTime = std::array<int, 6>; // from the year to the second

struct Slides {
    StartTime start;
    std::vector<std::string> pictures;
    double duration, fade; // in seconds
};

std::string print_slideshow(const Slides &slides);

// Whether print_slideshow gives exactly this text for some slides. People write the format by hand too.
bool is_untouched_slideshow(std::string_view text);

} // namespace snug::tool
