#pragma once

#include <xxhash.h>

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace snug::tool {

// Of a sequence of values. It tells changes apart, and is no defence against a forger.
class Hash {
  public:
    Hash &add(std::string_view bytes) {
        value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
        return *this;
    }
    template <class T>
    requires std::has_unique_object_representations_v<T> Hash &add(const T &plain) {
        return add(std::string_view(reinterpret_cast<const char *>(&plain), sizeof plain));
    }

    uint64_t value() const { return value_; }

  private:
    uint64_t value_ = 0;
};

} // namespace snug::tool
