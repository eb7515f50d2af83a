#pragma once

#include "hosts/table/cells.h"
#include "hosts/table/csv.h"
#include "support/error.h"

namespace snug::tool {

// A row's cells as values. Its errors name the file and the line.
class TableRow {
  public:
    TableRow(const CsvRow &row, const std::string &name) : row_(row), name_(name) {}

    // Empty for a column that the row or the table lacks.
    std::string_view cell(std::optional<size_t> column) const {
        return column && *column < row_.cells.size() ? std::string_view(row_.cells[*column])
                                                     : std::string_view();
    }

    int64_t number(std::string_view what, std::string_view text, int64_t limit) const {
        const WholeNumber found = read_whole_number(text, limit);
        if (!found.fault.empty()) fail(fmt::format("the {} {}", what, found.fault));
        return found.value;
    }

    // A cell too many may be the second half of a number with a decimal comma.
    void check_length(size_t header_cells) const {
        if (row_.cells.size() > header_cells)
            fail(fmt::format("the row has {} cells, but the header has {}", row_.cells.size(), header_cells));
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error("{}:{}: {}", name_, row_.line, cause);
    }

  private:
    const CsvRow &row_;
    const std::string &name_;
};

} // namespace snug::tool
