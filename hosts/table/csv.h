#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace snug::tool {

struct CsvRow {
    size_t line; // where it begins, from 1
    // Unquoted and trimmed, without the empty ones at the end.
    std::span<const std::string> cells;
};

// Visits each row that is not empty, until `visit` returns false. Returns the line of a quote that is never
// closed, or 0. `name` is for errors.
size_t for_each_csv_row(std::string_view text, char separator, const std::string &name,
                        const std::function<bool(const CsvRow &)> &visit);

} // namespace snug::tool
