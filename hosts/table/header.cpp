#include "hosts/table/header.h"

#include "hosts/table/csv.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <array>

namespace snug::tool {
namespace {

constexpr std::array kSeparators{'\t', ';', ','}; // a comma is the likeliest to mean something else
constexpr size_t kMaxTitleRows = 50;

// "Width (px)" gives "width".
std::string column_name(std::string_view title) {
    std::string name = ascii_lower(title);
    for (const std::string_view unit : {"(px)", "[px]", "_px", " px"})
        if (name.ends_with(unit)) name.resize(name.size() - unit.size());
    return std::string(trimmed(name));
}

std::optional<Header> as_header(const CsvRow &row, char separator, std::span<const Column> columns,
                                const std::string &name) {
    Header header{separator, row.line, row.cells.size(), {}, {}};
    std::string repeated;
    for (size_t i = 0; i < row.cells.size(); ++i) {
        const std::string title = column_name(row.cells[i]);
        if (title.empty()) continue;
        const auto column = std::ranges::find_if(columns, [&](const Column &each) {
            return title == each.name || std::ranges::count(each.other_names, title) > 0;
        });
        if (column == columns.end())
            header.unused.push_back(row.cells[i]);
        else if (!header.positions.emplace(column->name, i).second)
            repeated = row.cells[i];
    }
    if (std::ranges::any_of(
            columns, [&](const Column &each) { return each.is_required && !header.position(each.name); }))
        return std::nullopt;
    if (!repeated.empty())
        throw Error("{}:{}: the column \"{}\" repeats an earlier one", name, row.line, repeated);
    return header;
}

} // namespace

std::optional<Header> find_header(std::string_view text, std::span<const Column> columns,
                                  const std::string &name) {
    std::optional<Header> first;
    for (const char separator : kSeparators) {
        size_t rows = 0;
        for_each_csv_row(text, separator, name, [&](const CsvRow &row) {
            const std::optional<Header> header = as_header(row, separator, columns, name);
            if (header && (!first || header->line < first->line)) first = header;
            return !header && ++rows < kMaxTitleRows;
        });
    }
    return first;
}

char find_separator(std::string_view text, const std::string &name) {
    for (const char separator : kSeparators) {
        bool splits = false;
        size_t rows = 0;
        for_each_csv_row(text, separator, name, [&](const CsvRow &row) {
            splits = row.cells.size() > 1;
            return !splits && ++rows < kMaxTitleRows;
        });
        if (splits) return separator;
    }
    return ',';
}

} // namespace snug::tool
