#include "imaging/aseprite/row_reader.h"

#include "imaging/aseprite/fields.h"

#include <zlib.h>

namespace snug::tool::aseprite {
namespace {

class Inflater {
  public:
    Inflater(const std::string &name, std::string_view bytes) : name_(name) {
        stream_.next_in = reinterpret_cast<Bytef *>(const_cast<char *>(bytes.data()));
        stream_.avail_in = uInt(bytes.size());
        if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
    }
    Inflater(const Inflater &) = delete;
    Inflater &operator=(const Inflater &) = delete;
    ~Inflater() { inflateEnd(&stream_); }

    // Returns whether there were enough bytes.
    bool fill(std::span<char> to) {
        stream_.next_out = reinterpret_cast<Bytef *>(to.data());
        stream_.avail_out = uInt(to.size());
        const int status = inflate(&stream_, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR) throw std::bad_alloc();
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            throw_damaged(name_, "an image cannot be decompressed");
        return stream_.avail_out == 0;
    }

  private:
    const std::string &name_;
    z_stream stream_{};
};

} // namespace

void read_rows(const std::string &name, const StoredRows &rows,
               const std::function<void(int64_t y, std::string_view row)> &take) {
    const size_t length = size_t(rows.w) * rows.item_size;
    if (!rows.is_compressed) {
        for (int64_t y = 0; y < rows.h; ++y) take(y, rows.bytes.substr(size_t(y) * length, length));
        return;
    }
    Inflater inflater(name, rows.bytes);
    std::string row(length, '\0');
    for (int64_t y = 0; y < rows.h; ++y) {
        if (!inflater.fill(row)) throw_damaged(name, "an image has fewer pixels than its size says");
        take(y, row);
    }
    // This also reaches the checksum.
    if (inflater.fill({row.data(), 1})) throw_damaged(name, "an image has more pixels than its size says");
}

} // namespace snug::tool::aseprite
