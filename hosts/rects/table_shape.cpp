#include "hosts/rects/table_shape.h"

#include "hosts/table/cells.h"
#include "hosts/table/csv.h"
#include "hosts/table/header.h"
#include "support/error.h"

#include <array>

namespace snug::tool {
namespace {

constexpr std::array kColumns{Column{"w", {"width"}, true}, Column{"h", {"height"}, true},
                              Column{"id", {}, false},      Column{"name", {}, false},
                              Column{"count", {}, false},   Column{"quantity", {"qty", "copies"}, false}};

bool is_number(std::string_view cell) { return read_whole_number(cell, INT64_MAX).fault.empty(); }

bool is_size(const CsvRow &row, const TableShape &shape) {
    if (row.cells.size() > std::max(shape.width, shape.height) && is_number(row.cells[shape.width]) &&
        is_number(row.cells[shape.height]))
        return true;
    if (row.cells.size() == 2) return is_number(row.cells[0]) && is_number(row.cells[1]);
    const auto sides = row.cells.size() == 1 ? split_size(row.cells[0]) : std::nullopt;
    return sides && is_number(sides->first) && is_number(sides->second);
}

// A size among the titles would be lost without a word.
void check_titles(std::string_view text, const TableShape &shape, const std::string &name) {
    for_each_csv_row(text, shape.separator, name, [&](const CsvRow &row) {
        if (row.line + 1 >= shape.first_line) return false;
        if (is_size(row, shape))
            throw Error("{}:{}: a size stands above the header on line {}", name, row.line,
                        shape.first_line - 1);
        return true;
    });
}

// Without a header, only a first row that is one cell without a digit can be told from a bad row.
TableShape shape_without_header(std::string_view text, const std::string &name) {
    TableShape shape;
    shape.separator = find_separator(text, name);
    size_t rows = 0;
    bool has_title = false;
    for_each_csv_row(text, shape.separator, name, [&](const CsvRow &row) {
        if (has_title) shape.first_line = row.line;
        has_title = rows++ == 0 && row.cells.size() == 1 &&
                    row.cells[0].find_first_of("0123456789") == std::string::npos;
        return has_title;
    });
    return shape;
}

} // namespace

TableShape find_table_shape(std::string_view text, const std::string &name) {
    const std::optional<Header> header = find_header(text, kColumns, name);
    if (!header) return shape_without_header(text, name);
    const std::optional<size_t> id = header->position("id");
    const std::optional<size_t> label = header->position("name");
    const std::optional<size_t> count = header->position("count"), quantity = header->position("quantity");
    TableShape shape{header->separator,  header->line + 1,          true,
                     header->cell_count, header->positions.at("w"), header->positions.at("h"),
                     id ? id : label,    count ? count : quantity,  header->unused};
    if (id && label) shape.unused.emplace_back("name");
    if (count && quantity) shape.unused.emplace_back("quantity");
    check_titles(text, shape, name);
    return shape;
}

} // namespace snug::tool
