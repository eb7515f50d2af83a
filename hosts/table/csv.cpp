// RFC 4180, and what people type beside it: spaces around quotes, and quotes that are not doubled. Debian's
// one parser that reads all this is under the LGPL, which would bind whoever ships the static builds.
#include "hosts/table/csv.h"

#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace snug::tool {
namespace {

constexpr size_t kMaxCells = 65536; // in a row; a spreadsheet has 16,384 columns

class CsvScanner {
  public:
    CsvScanner(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    bool is_done() const { return rest_.empty(); }
    size_t line() const { return line_; }

    // Nothing if its quote is never closed.
    std::optional<std::string> cell() {
        rest_.remove_prefix(count_spaces());
        if (take('"')) return quoted_cell();
        size_t length = 0;
        while (!ends_cell(length)) ++length;
        const std::string_view text = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return std::string(trimmed(text));
    }

    bool take_separator() { return take(separator_); }

    bool take_line_end() {
        const bool has_return = take('\r');
        if (!take('\n') && !has_return) return false;
        ++line_;
        return true;
    }

  private:
    std::optional<std::string> quoted_cell() {
        for (std::string text; !is_done();) {
            if (take_line_end()) {
                text += '\n';
            } else if (!take('"')) {
                text += rest_[0];
                rest_.remove_prefix(1);
            } else if (const size_t spaces = count_spaces(); ends_cell(spaces)) {
                rest_.remove_prefix(spaces);
                return std::string(trimmed(text));
            } else {
                take('"');
                text += '"';
            }
        }
        return std::nullopt;
    }

    bool take(char c) {
        if (!rest_.starts_with(c)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    bool ends_cell(size_t at) const {
        return at == rest_.size() || rest_[at] == separator_ || rest_[at] == '\n' || rest_[at] == '\r';
    }

    size_t count_spaces() const {
        size_t count = 0;
        while (!ends_cell(count) && (rest_[count] == ' ' || rest_[count] == '\t')) ++count;
        return count;
    }

    std::string_view rest_;
    char separator_;
    size_t line_ = 1;
};

} // namespace

size_t for_each_csv_row(std::string_view text, char separator, const std::string &name,
                        const std::function<bool(const CsvRow &)> &visit) {
    std::vector<std::string> cells;
    for (CsvScanner scanner(text, separator); !scanner.is_done(); scanner.take_line_end()) {
        const size_t line = scanner.line();
        cells.clear();
        do {
            std::optional<std::string> cell = scanner.cell();
            if (!cell) return line;
            if (cells.size() == kMaxCells)
                throw Error("{}:{}: the row's cells are over the limit of {}", name, line, kMaxCells);
            cells.push_back(std::move(*cell));
        } while (scanner.take_separator());
        while (!cells.empty() && cells.back().empty()) cells.pop_back();
        if (!cells.empty() && !visit({line, cells})) break;
    }
    return 0;
}

} // namespace snug::tool
