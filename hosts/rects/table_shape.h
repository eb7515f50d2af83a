// Finds where a size table begins, how its cells are separated, and what its columns mean.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

struct TableShape {
    char separator = ',';
    size_t first_line = 1; // of the data
    bool has_header = false;
    size_t columns = 2;
    size_t width = 0, height = 1;
    std::optional<size_t> id, count;
    std::vector<std::string> unused; // the titles of other columns
};

// `name` is for errors.
TableShape find_table_shape(std::string_view text, const std::string &name);

} // namespace snug::tool
