#pragma once

#include <string>
#include <string_view>

namespace snug::tool {

// The address of the first image or shape that an SVG takes from another file. Empty if there is none.
// librsvg leaves these out without a word.
std::string first_outside_link(std::string_view svg);

} // namespace snug::tool
