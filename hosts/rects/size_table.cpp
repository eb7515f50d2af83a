#include "hosts/rects/size_table.h"

#include "hosts/rects/table_shape.h"
#include "hosts/table/cells.h"
#include "hosts/table/row.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <array>

namespace snug::tool {
namespace {

constexpr size_t kLongestId = 4096; // it is printed once for each of a row's items

class RowReader : public TableRow {
  public:
    RowReader(const CsvRow &row, const TableShape &shape, const std::string &name)
        : TableRow(row, name), row_(row), shape_(shape) {}

    Size size() const {
        if (!shape_.has_header) check_plain_row();
        check_length(shape_.columns);
        const auto joined =
            !shape_.has_header && row_.cells.size() == 1 ? split_size(row_.cells[0]) : std::nullopt;
        const auto [width, height] = joined.value_or(std::pair(cell(shape_.width), cell(shape_.height)));
        return {int32_t(number("width", width, SNUG_MAX_SIDE)),
                int32_t(number("height", height, SNUG_MAX_SIDE))};
    }
    size_t count() const {
        return cell(shape_.count).empty() ? 1 : size_t(number("count", cell(shape_.count), SNUG_MAX_ITEMS));
    }
    std::string_view id() const { return cell(shape_.id); }

    bool is_named_total() const {
        constexpr auto kWords =
            std::to_array<std::string_view>({"total", "totals", "subtotal", "sum", "sums", "summe"});
        const std::string name = ascii_lower(id());
        for (size_t start = 0; start < name.size();) {
            const size_t end = std::min(name.find_first_of(" :.()", start), name.size());
            if (std::ranges::count(kWords, name.substr(start, end - start)) > 0) return true;
            start = end + 1;
        }
        return false;
    }

  private:
    void check_plain_row() const {
        if (row_.line <= shape_.first_line + 1 && row_.cells.size() > 1 &&
            std::ranges::none_of(row_.cells, starts_like_a_number))
            fail("this is neither a size nor a header with the columns w and h (or width and height)");
        if (row_.cells.size() > 2)
            fail(fmt::format("a row of {} cells needs a header that names them, such as id,w,h or w,h,count",
                             row_.cells.size()));
    }

    const CsvRow &row_;
    const TableShape &shape_;
};

} // namespace

SizeTable::SizeTable(std::string_view text, std::string name) : name_(std::move(name)) {
    const TableShape shape = find_table_shape(text, name_);
    unused_columns_ = shape.unused;
    // Counts are expanded only once their total is known to be within the limit.
    std::vector<Size> row_sizes;
    size_t total = 0;
    int64_t width_sum = 0;
    const size_t open_quote = for_each_csv_row(text, shape.separator, name_, [&](const CsvRow &row) {
        if (row.line < shape.first_line) return true;
        const RowReader reader(row, shape, name_);
        const Size size = reader.size();
        const size_t count = reader.count();
        if (size.w == width_sum && row_sizes.size() > 1 && reader.is_named_total())
            reader.fail("this looks like a row of totals; delete it, or give the item another id");
        width_sum += size.w;
        if (count == 0) return true;
        total += count;
        if (total > SNUG_MAX_ITEMS)
            reader.fail(fmt::format("the table has more than {} items, which is the limit", SNUG_MAX_ITEMS));
        if (reader.id().size() > kLongestId)
            reader.fail(fmt::format("the id is over the limit of {} bytes", kLongestId));
        ids_ += reader.id();
        row_sizes.push_back(size);
        rows_.push_back({uint32_t(total), uint32_t(ids_.size()), uint32_t(row.line)});
        return true;
    });
    if (open_quote != 0) throw Error("{}:{}: a quote is never closed", name_, open_quote);
    if (total == 0) throw Error("{}: the table lists no sizes", name_);
    sizes_.reserve(total);
    for (size_t i = 0; i < rows_.size(); ++i) sizes_.resize(rows_[i].items_end, row_sizes[i]);
}

std::vector<SizeTable::Row>::const_iterator SizeTable::row_of(size_t item) const {
    if (rows_.size() == sizes_.size()) return rows_.begin() + ptrdiff_t(item);
    return std::ranges::upper_bound(rows_, item, {}, &Row::items_end);
}

std::string SizeTable::id(size_t item) const {
    const auto row = row_of(item);
    const size_t begin = row == rows_.begin() ? 0 : row[-1].id_end;
    return begin == row->id_end ? std::to_string(item) : ids_.substr(begin, row->id_end - begin);
}

std::string SizeTable::origin(size_t item) const { return fmt::format("{}:{}", name_, row_of(item)->line); }

} // namespace snug::tool
