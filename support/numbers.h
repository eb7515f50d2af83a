#pragma once

#include <charconv>
#include <string_view>

namespace snug::tool {

// As std::from_chars, which the libc++ of Apple and of Emscripten has for whole numbers only. Infinity is
// out of range.
std::from_chars_result read_number(std::string_view text, double &value);

template <class Whole> std::from_chars_result read_number(std::string_view text, Whole &value) {
    return std::from_chars(text.data(), text.data() + text.size(), value);
}

} // namespace snug::tool
