// The bytes of one source, which a decoder reads as it needs them. Errors name the source.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace snug::tool {

class Stream {
  public:
    Stream(const Stream &) = delete;
    Stream &operator=(const Stream &) = delete;
    virtual ~Stream() = default;

    const std::string &name() const { return name_; }
    // Nothing for a pipe.
    virtual std::optional<uint64_t> size() const = 0;

    uint64_t position() const { return position_; }
    void seek(uint64_t position) { position_ = position; }

    // Gives fewer bytes only at the end.
    size_t read(std::span<char> to);
    // All, from the start. Throws if there are more than `limit`.
    std::string read_all(size_t limit);

  protected:
    explicit Stream(std::string name) : name_(std::move(name)) {}

    // Gives no bytes only at the end.
    virtual size_t read_at(uint64_t offset, std::span<char> to) = 0;

  private:
    std::string name_;
    uint64_t position_ = 0;
    std::array<char, 16384> buffer_; // most sprites fit, and so take one system call
    uint64_t buffer_start_ = 0;
    size_t buffered_ = 0;
};

std::unique_ptr<Stream> memory_stream(std::string name, std::string bytes);

} // namespace snug::tool
