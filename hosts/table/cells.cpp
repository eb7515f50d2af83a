#include "hosts/table/cells.h"

#include "support/numbers.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {
namespace {

bool is_digits(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

std::string quoted(std::string_view cell) {
    constexpr size_t kLongest = 40;
    size_t length = std::min(cell.size(), kLongest);
    while (length < cell.size() && (uint8_t(cell[length]) & 0xc0) == 0x80) ++length; // to the character's end
    return fmt::format("\"{}{}\"", printable(cell.substr(0, length)), length < cell.size() ? "..." : "");
}

// "6.4e+01", as NumPy and spreadsheets write it, gives "64.000000000". Other text stays as it is.
std::string without_exponent(std::string_view number) {
    double value = 0;
    const auto [end, error] = read_number(number, value);
    return error == std::errc() && end == number.data() + number.size() ? fmt::format("{:.9f}", value)
                                                                        : std::string(number);
}

} // namespace

WholeNumber read_whole_number(std::string_view cell, int64_t limit) {
    const auto fault = [&](std::string_view cause) {
        return WholeNumber{0, fmt::format("{} {}", quoted(cell), cause)};
    };
    if (cell.empty()) return {0, "is missing"};
    std::string_view number = cell.ends_with("px") ? trimmed(cell.substr(0, cell.size() - 2)) : cell;
    const bool is_negative = number.starts_with('-');
    if (is_negative || number.starts_with('+')) number.remove_prefix(1);
    std::string expanded;
    if (number.find_first_of("eE") != std::string_view::npos) number = expanded = without_exponent(number);
    const std::string_view whole = number.substr(0, number.find_first_of(".,"));
    const std::string_view decimals = number.substr(std::min(whole.size() + 1, number.size()));
    if (whole.size() + decimals.size() == 0 || !is_digits(whole) || !is_digits(decimals))
        return fault("is not a number");
    if (is_negative) return fault("is negative");
    if (decimals.size() == 3 && !whole.empty() && whole.size() <= 3 && whole[0] != '0')
        return fault("could have decimals or a thousands separator; write it with digits only");
    if (decimals.find_first_not_of('0') != std::string_view::npos)
        return fault("is fractional, but must be a whole number");

    int64_t value = 0;
    if (read_number(whole, value).ec == std::errc::result_out_of_range || value > limit)
        return fault(fmt::format("is too large; the limit is {}", limit));
    return {value, {}};
}

bool starts_like_a_number(std::string_view cell) {
    const size_t first = cell.find_first_not_of("+-.");
    return first != std::string_view::npos && is_digits(cell.substr(first, 1));
}

std::optional<std::pair<std::string_view, std::string_view>> split_size(std::string_view cell) {
    if (!starts_like_a_number(cell)) return std::nullopt;
    for (const std::string_view times : {"x", "X", "\xc3\x97"}) {
        size_t at = cell.find(times);
        if (at != std::string_view::npos && cell[at - 1] == 'p') at = cell.find(times, at + 1); // of "px"
        if (at != std::string_view::npos)
            return std::pair(trimmed(cell.substr(0, at)), trimmed(cell.substr(at + times.size())));
    }
    return std::nullopt;
}

} // namespace snug::tool
