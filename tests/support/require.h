#pragma once

#include <stdexcept>

namespace snug::test {

// For code that GoogleTest and libFuzzer share. Both report an exception as a failure.
inline void require(bool holds, const char *otherwise) {
    if (!holds) throw std::logic_error(otherwise);
}

} // namespace snug::test
