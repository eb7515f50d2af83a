#include "rects/table_shape.h"

#include "rects/cells.h"
#include "support/csv.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <array>

namespace snug::tool {
namespace {

constexpr std::array kSeparators{'\t', ';',
                                 ','}; // a comma is the likeliest to mean something else, so it is last
constexpr size_t kMostTitleRows = 50;

// "Width (px)" gives "width".
std::string column_name(std::string_view title) {
    std::string name = ascii_lower(title);
    for (const std::string_view unit : {"(px)", "[px]", "_px", " px"})
        if (name.ends_with(unit)) name.resize(name.size() - unit.size());
    return std::string(trimmed(name));
}

std::optional<TableShape> as_header(const CsvRow &row, char separator, const std::string &name) {
    std::optional<size_t> width, height, id, label, count;
    std::string repeated;
    TableShape shape;
    for (size_t i = 0; i < row.cells.size(); ++i) {
        const std::string title = column_name(row.cells[i]);
        std::optional<size_t> *column = title == "w" || title == "width"    ? &width
                                        : title == "h" || title == "height" ? &height
                                        : title == "id"                     ? &id
                                        : title == "name"                   ? &label
                                        : title == "count"                  ? &count
                                                                            : nullptr;
        if (column && *column) repeated = row.cells[i];
        if (column)
            *column = i;
        else if (!title.empty())
            shape.unused.push_back(row.cells[i]);
    }
    if (!width || !height) return std::nullopt;
    if (!repeated.empty())
        throw Error("{}:{}: the column \"{}\" repeats an earlier one", name, row.line, repeated);
    if (id && label) shape.unused.push_back(row.cells[*label]);
    return TableShape{separator, row.line + 1,    true,  row.cells.size(), *width,
                      *height,   id ? id : label, count, shape.unused};
}

std::optional<TableShape> find_header(std::string_view text, const std::string &name) {
    std::optional<TableShape> first;
    for (const char separator : kSeparators) {
        size_t rows = 0;
        for_each_csv_row(text, separator, [&](const CsvRow &row) {
            const std::optional<TableShape> shape = as_header(row, separator, name);
            if (shape && (!first || shape->first_line < first->first_line)) first = shape;
            return !shape && ++rows < kMostTitleRows;
        });
    }
    return first;
}

bool is_number(std::string_view cell) { return read_whole_number(cell, INT64_MAX).fault.empty(); }

bool is_size(const CsvRow &row) {
    if (row.cells.size() == 2) return is_number(row.cells[0]) && is_number(row.cells[1]);
    const auto sides = row.cells.size() == 1 ? split_size(row.cells[0]) : std::nullopt;
    return sides && is_number(sides->first) && is_number(sides->second);
}

// A size among the titles would be lost without a word.
void check_titles(std::string_view text, const TableShape &shape, const std::string &name) {
    for_each_csv_row(text, shape.separator, [&](const CsvRow &row) {
        if (row.line + 1 >= shape.first_line) return false;
        if (is_size(row))
            throw Error("{}:{}: a size stands above the header on line {}", name, row.line,
                        shape.first_line - 1);
        return true;
    });
}

// Without a header, only a first row that is one cell of words can be told from a bad row.
TableShape shape_without_header(std::string_view text) {
    TableShape shape;
    const auto is_used = [&](char separator) {
        bool splits = false;
        size_t rows = 0;
        for_each_csv_row(text, separator, [&](const CsvRow &row) {
            splits = row.cells.size() > 1;
            return !splits && ++rows < kMostTitleRows;
        });
        return splits;
    };
    if (const auto *found = std::ranges::find_if(kSeparators, is_used); found != kSeparators.end())
        shape.separator = *found;
    size_t rows = 0;
    bool has_title = false;
    for_each_csv_row(text, shape.separator, [&](const CsvRow &row) {
        if (has_title) shape.first_line = row.line;
        has_title = rows++ == 0 && row.cells.size() == 1 && !starts_like_a_number(row.cells[0]);
        return has_title;
    });
    return shape;
}

} // namespace

TableShape find_table_shape(std::string_view text, const std::string &name) {
    const std::optional<TableShape> shape = find_header(text, name);
    if (!shape) return shape_without_header(text);
    check_titles(text, *shape, name);
    return *shape;
}

} // namespace snug::tool
