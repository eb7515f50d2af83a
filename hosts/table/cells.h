// What one cell of a table can say.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace snug::tool {

// A whole number from 0 to a limit, or why the cell holds none.
struct WholeNumber {
    int64_t value = 0;
    std::string fault; // completes a sentence such as "the width ..."
};

// Takes "64", "+64", "64.0", "64,0", "6.4e1" and "64 px".
WholeNumber read_whole_number(std::string_view cell, int64_t limit);

bool starts_like_a_number(std::string_view cell);

// The two sides of "64x32"; nothing if the cell has another form.
std::optional<std::pair<std::string_view, std::string_view>> split_size(std::string_view cell);

} // namespace snug::tool
