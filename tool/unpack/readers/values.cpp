#include "unpack/readers/values.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

namespace snug::tool::unpack {

int32_t to_pixels(double number, std::string_view key) {
    if (!(std::abs(number) <= SNUG_MAX_SIDE))
        throw Error("{} has {}, which is over the limit of {}", key, number, SNUG_MAX_SIDE);
    return int32_t(std::lround(number));
}

std::vector<double> parse_numbers(std::string_view text, size_t count, std::string_view key) {
    constexpr std::string_view kBetween = "{}, \t\r\n";
    if (text.empty()) throw Error("{} is missing", key);
    std::vector<double> numbers;
    size_t at = text.find_first_not_of(kBetween);
    for (; at != std::string_view::npos && numbers.size() < count;
         at = text.find_first_not_of(kBetween, at)) {
        const size_t end = std::min(text.find_first_of(kBetween, at), text.size());
        double number = 0;
        const auto parsed = std::from_chars(text.data() + at, text.data() + end, number);
        if (parsed.ec != std::errc() || parsed.ptr != text.data() + end) break;
        numbers.push_back(number);
        at = end;
    }
    if ((numbers.size() < count && count != kAnyCount) || at != std::string_view::npos)
        throw Error("{} is \"{:.60}\", not {}", key, text,
                    count == 1           ? "a number"
                    : count == kAnyCount ? "numbers"
                                         : fmt::format("{} numbers", count));
    return numbers;
}

std::vector<int32_t> parse_pixels(std::string_view text, size_t count, std::string_view key) {
    std::vector<int32_t> pixels;
    for (const double number : parse_numbers(text, count, key)) pixels.push_back(to_pixels(number, key));
    return pixels;
}

const nlohmann::json &member(const nlohmann::json &object, const char *key) {
    static const nlohmann::json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

int32_t pixels_from(const nlohmann::json &value, const char *key) {
    if (value.is_string()) return parse_pixels(value.get_ref<const std::string &>(), 1, key)[0];
    if (!value.is_number()) throw Error("{} is {}", key, value.is_null() ? "missing" : "not a number");
    return to_pixels(value.get<double>(), key);
}

int32_t pixels_in(const nlohmann::json &object, const char *key) {
    return pixels_from(member(object, key), key);
}

Frame untrimmed_frame(Rect on_page) {
    return {{}, {0, 0, on_page.w, on_page.h}, {on_page.w, on_page.h}, on_page.x, on_page.y};
}

} // namespace snug::tool::unpack
