// Numbers and sizes as people type them.
#pragma once

#include "support/numbers.h"
#include "support/text.h"

#include <snugpack/pack.hpp>

#include <optional>

namespace snug::tool {

// In decimal, also with leading zeros.
template <class T> std::optional<T> parse_number(std::string_view text, T low, T high) {
    T value{};
    const auto [end, error] = read_number(text, value);
    const bool is_valid =
        error == std::errc() && end == text.data() + text.size() && value >= low && value <= high;
    return is_valid ? std::optional(value) : std::nullopt;
}

// Numbers between commas, each perhaps followed by `unit`. Nothing if any is out of range.
template <class T>
std::optional<std::vector<T>> parse_numbers(std::string_view text, T low, T high,
                                            std::string_view unit = {}) {
    std::vector<T> values;
    for (const std::string_view part : split(text, ',')) {
        std::string_view number = trimmed(part);
        if (number.ends_with(unit)) number = trimmed(number.substr(0, number.size() - unit.size()));
        const std::optional<T> value = parse_number(number, low, high);
        if (!value) return std::nullopt;
        values.push_back(*value);
    }
    return values;
}

// "64x32", or "64" for a square. Throws a UsageError.
Size parse_size(std::string_view text, int32_t longest = SNUG_MAX_SIDE);
std::string print_size(std::optional<Size> size);

} // namespace snug::tool
