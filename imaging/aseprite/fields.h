#pragma once

#include "support/error.h"

#include <cstdint>
#include <string_view>

namespace snug::tool::aseprite {

[[noreturn]] inline void throw_damaged(const std::string &name, std::string_view detail) {
    throw Error("{}: the Aseprite file is damaged ({})", name, detail);
}

// `what` is such as "layers".
inline void refuse_over(const std::string &name, uint64_t count, uint64_t limit, std::string_view what) {
    if (count > limit) throw Error("{}: the Aseprite file is over the limit of {} {}", name, limit, what);
}

// Of up to four bytes.
inline uint32_t little_endian(std::string_view bytes) {
    uint32_t number = 0;
    for (size_t i = 0; i < bytes.size(); ++i) number |= uint32_t(uint8_t(bytes[i])) << (8 * i);
    return number;
}

// Reads a part of the file from the front, and throws where that part ends.
class Fields {
  public:
    // Both must outlive this.
    Fields(const std::string &name, std::string_view bytes) : name_(&name), rest_(bytes) {}

    const std::string &name() const { return *name_; }
    size_t left() const { return rest_.size(); }

    std::string_view take(size_t count) {
        if (count > rest_.size()) throw_damaged(*name_, "a chunk is shorter than its content");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }
    void skip(size_t count) { take(count); }

    uint8_t u8() { return uint8_t(take(1)[0]); }
    uint16_t u16() { return uint16_t(little_endian(take(2))); }
    int16_t i16() { return int16_t(u16()); }
    uint32_t u32() { return little_endian(take(4)); }
    int32_t i32() { return int32_t(u32()); }
    std::string_view text() { return take(u16()); }

  private:
    const std::string *name_;
    std::string_view rest_;
};

} // namespace snug::tool::aseprite
