// A list of sizes, read from a table as people save or type it.
#pragma once

#include <snugpack/pack.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

class SizeTable {
  public:
    // `name` is for errors.
    SizeTable(std::string_view text, std::string name);

    // One per item: a row with a count gives that many.
    std::span<const Size> sizes() const { return sizes_; }
    void scale_by(double scale) {
        for (Size &size : sizes_) size = scaled_size(size, scale);
    }
    // Its row's, or else its number from 0.
    std::string id(size_t item) const;
    bool has_ids() const { return !ids_.empty(); }
    const std::string &name() const { return name_; }
    // "sizes.csv:12"
    std::string origin(size_t item) const;
    const std::vector<std::string> &unused_columns() const { return unused_columns_; }

  private:
    struct Row {
        uint32_t items_end, id_end, line;
    };
    std::vector<Row>::const_iterator row_of(size_t item) const;

    std::string name_;
    std::vector<Size> sizes_;
    std::vector<Row> rows_;
    std::string ids_; // of all rows, end to end
    std::vector<std::string> unused_columns_;
};

} // namespace snug::tool
