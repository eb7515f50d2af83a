#include "support/numbers.h"

#include <fast_float/fast_float.h>

#include <cmath>

namespace snug::tool {

std::from_chars_result read_number(std::string_view text, double &value) {
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return {end, std::isinf(value) ? std::errc::result_out_of_range : error};
}

} // namespace snug::tool
