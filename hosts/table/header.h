// Finds a table's header among its titles, and with it the separator.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

struct Column {
    std::string_view name;                       // in lower case
    std::array<std::string_view, 2> other_names; // likewise, or empty
    bool is_required;
};

struct Header {
    char separator;
    size_t line;
    size_t cell_count;
    std::map<std::string_view, size_t> positions; // by a column's first name
    std::vector<std::string> unused;              // the titles of other columns

    std::optional<size_t> position(std::string_view name) const {
        const auto found = positions.find(name);
        return found == positions.end() ? std::nullopt : std::optional(found->second);
    }
};

// The first row that has all the required columns. `name` is for errors.
std::optional<Header> find_header(std::string_view text, std::span<const Column> columns,
                                  const std::string &name);

// For a table without a header.
char find_separator(std::string_view text, const std::string &name);

} // namespace snug::tool
