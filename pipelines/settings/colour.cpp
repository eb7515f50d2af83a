#include "pipelines/settings/colour.h"

#include "support/error.h"
#include "support/text.h"

namespace snug::tool {

Pixel parse_colour(const std::string &text) {
    std::string digits = ascii_lower(text);
    if (digits == "transparent") return {};
    if (digits == "black") digits = "000";
    if (digits == "white") digits = "fff";
    if (digits.starts_with('#')) digits.erase(0, 1);
    if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != std::string::npos)
        throw UsageError("\"{}\" is not black, white, transparent or a colour such as 1a2b3c", text);
    const unsigned long rgb = std::stoul(digits, nullptr, 16);
    return {uint8_t(rgb >> 16), uint8_t(rgb >> 8), uint8_t(rgb), 255};
}

std::string print_colour(Pixel colour) {
    return colour.a == 0 ? "transparent" : fmt::format("{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

} // namespace snug::tool
