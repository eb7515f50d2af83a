#include "support/stream.h"

#include "support/error.h"

#include <algorithm>

namespace snug::tool {
namespace {

class MemoryStream final : public Stream {
  public:
    MemoryStream(std::string name, std::string bytes) : Stream(std::move(name)), bytes_(std::move(bytes)) {}

    std::optional<uint64_t> size() const override { return bytes_.size(); }

  private:
    size_t read_at(uint64_t offset, std::span<char> to) override {
        return offset < bytes_.size() ? bytes_.copy(to.data(), to.size(), size_t(offset)) : 0;
    }

    std::string bytes_;
};

} // namespace

size_t Stream::read(std::span<char> to) {
    size_t done = 0;
    for (size_t count = 1; count > 0 && done < to.size(); done += count, position_ += count) {
        const std::span<char> rest = to.subspan(done);
        if (position_ < buffer_start_ || position_ >= buffer_start_ + buffered_) {
            if (rest.size() >= buffer_.size()) {
                count = read_at(position_, rest);
                continue;
            }
            buffered_ = read_at(position_, buffer_);
            buffer_start_ = position_;
        }
        const auto skipped = size_t(position_ - buffer_start_);
        count = std::min(rest.size(), buffered_ - skipped);
        std::copy_n(buffer_.data() + skipped, count, rest.data());
    }
    return done;
}

std::string Stream::read_all(size_t limit) {
    const auto check_size = [&](uint64_t count) {
        if (count > limit) throw Error("{}: the file is over the limit of {} MiB", name_, limit >> 20);
    };
    const uint64_t expected = size().value_or(0);
    check_size(expected);
    seek(0);
    std::string bytes(size_t(expected), '\0');
    bytes.resize(read(bytes));
    decltype(buffer_) more;
    for (size_t count = read(more); count > 0; count = read(more)) {
        check_size(bytes.size() + count);
        bytes.append(more.data(), count);
    }
    return bytes;
}

std::unique_ptr<Stream> memory_stream(std::string name, std::string bytes) {
    return std::make_unique<MemoryStream>(std::move(name), std::move(bytes));
}

} // namespace snug::tool
