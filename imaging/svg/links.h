// What librsvg does not tell of an SVG's links.
#pragma once

#include <string>
#include <string_view>

namespace snug::tool {

struct SvgLinks {
    // The address of the first image or shape that is in another file, if any. librsvg leaves it out.
    std::string first_outside;
    // The longest chain of elements in which each holds the next, or names it in an attribute. librsvg 2.54
    // follows it until the stack overflows.
    size_t depth;
};

SvgLinks find_svg_links(std::string_view svg);

} // namespace snug::tool
