#include "hosts/table/csv.h"

#include "support/error.h"
#include "support/text.h"

#include <csv.h>

#include <algorithm>
#include <new>
#include <vector>

namespace snug::tool {
namespace {

constexpr size_t kMaxCells = 65536; // in a row; a spreadsheet has 16,384 columns

// Gets one line at a time, so that rows have line numbers and no exception passes through libcsv.
class LineParser {
  public:
    explicit LineParser(char separator) {
        csv_init(&parser_, CSV_REPALL_NL);
        csv_set_delim(&parser_, uint8_t(separator));
        csv_set_blk_size(&parser_, size_t{1} << 20); // its buffer grows by this much, not by doubling
    }
    LineParser(const LineParser &) = delete;
    LineParser &operator=(const LineParser &) = delete;
    ~LineParser() { csv_free(&parser_); }

    // True if the line ends a row, which it does unless a quote is open.
    bool feed(std::string_view line) {
        if (row_ended_) cells_.clear();
        row_ended_ = false;
        for (const std::string_view bytes : {line, std::string_view("\n")})
            if (csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_row, this) != bytes.size() ||
                failed_)
                throw std::bad_alloc();
        while (row_ended_ && !cells_.empty() && cells_.back().empty()) cells_.pop_back();
        return row_ended_;
    }

    std::span<const std::string> cells() const { return cells_; }
    bool is_too_wide() const { return is_too_wide_; }

  private:
    static void on_cell(void *bytes, size_t size, void *user) noexcept {
        auto &self = *static_cast<LineParser *>(user);
        self.is_too_wide_ |= self.cells_.size() == kMaxCells;
        if (self.is_too_wide_) return;
        try {
            self.cells_.emplace_back(trimmed({static_cast<const char *>(bytes), size}));
        } catch (const std::bad_alloc &) {
            self.failed_ = true;
        }
    }
    static void on_row(int /*terminator*/, void *user) { static_cast<LineParser *>(user)->row_ended_ = true; }

    csv_parser parser_{};
    std::vector<std::string> cells_;
    bool row_ended_ = false;
    bool is_too_wide_ = false;
    bool failed_ = false;
};

} // namespace

size_t for_each_csv_row(std::string_view text, char separator, const std::string &name,
                        const std::function<bool(const CsvRow &)> &visit) {
    LineParser parser(separator);
    size_t row_line = 1;
    size_t line = 1;
    for (; !text.empty(); ++line) {
        const auto length =
            size_t(std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
        const bool row_ended = parser.feed(text.substr(0, length));
        if (parser.is_too_wide())
            throw Error("{}:{}: the row's cells are over the limit of {}", name, row_line, kMaxCells);
        text.remove_prefix(length);
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
        if (!row_ended) continue;
        if (!parser.cells().empty() && !visit({row_line, parser.cells()})) return 0;
        row_line = line + 1;
    }
    return row_line < line ? row_line : 0;
}

} // namespace snug::tool
