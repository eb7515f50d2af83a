// Sizes on paper: ISO 216's A series, the American ones, and any that is given in mm, cm or inches.
#pragma once

#include "pipelines/settings/table.h"

namespace snug::tool {

// In micrometres, which hold both millimetres and inches exactly.
struct Paper {
    static constexpr int64_t kInch = 25'400;

    int64_t w = 0, h = 0;

    static Paper of_pixels(Size size, int32_t dpi);
    Size pixels_at(int32_t dpi) const;
};

Values paper_names();

// "a4", which is upright, or such as "10x15cm". Nothing if it may be a size in pixels. Throws a UsageError.
std::optional<Paper> parse_paper(std::string_view text);
std::string print_paper(Paper paper);

} // namespace snug::tool
