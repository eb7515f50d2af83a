#include "pipelines/unpack/readers/values.h"

#include <nlohmann/json.hpp>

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
        const auto parsed = read_number(text.substr(at, end - at), number);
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

const Json &member(const Json &object, const char *key) {
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

std::string text_or(const Json &value, std::string otherwise) {
    return value.is_string() ? value.get<std::string>() : std::move(otherwise);
}

int32_t pixels_from(const Json &value, const char *key) {
    if (value.is_string()) return parse_pixels(value.get_ref<const std::string &>(), 1, key)[0];
    if (!value.is_number()) throw Error("{} is {}", key, value.is_null() ? "missing" : "not a number");
    return to_pixels(value.get<double>(), key);
}

int32_t pixels_in(const Json &object, const char *key) { return pixels_from(member(object, key), key); }

Rect rect_from(const Json &object) {
    return {pixels_in(object, "x"), pixels_in(object, "y"), pixels_in(object, "w"), pixels_in(object, "h")};
}

Frame untrimmed_frame(Rect on_page) {
    return {{}, {0, 0, on_page.w, on_page.h}, {on_page.w, on_page.h}, on_page.x, on_page.y};
}

double scale_from(const Json &value) {
    double scale = value.is_number() ? value.get<double>() : 1;
    if (const auto *text = value.get_ptr<const std::string *>()) read_number(*text, scale);
    return scale >= 0.01 && scale <= 64 ? scale : 1;
}

std::optional<double> number_in(const Json &object, const char *key) {
    const Json &value = member(object, key);
    return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

int32_t count_from(double number) { return number > 0 ? int32_t(std::lround(std::min(number, 1e9))) : 0; }

Insets insets_around(Rect centre, Size size) {
    return {centre.x, centre.y, size.w - centre.x - centre.w, size.h - centre.y - centre.h};
}

void grow_to_hold_pixels(Frame &frame) {
    Rect &kept = frame.kept;
    const Size old = frame.source;
    if (std::min(kept.w, kept.h) <= 0 || std::min(old.w, old.h) < 0) return;
    const int32_t left = std::max(-kept.x, 0), top = std::max(-kept.y, 0);
    kept = {kept.x + left, kept.y + top, kept.w, kept.h};
    frame.source = {std::max(old.w + left, kept.x + kept.w), std::max(old.h + top, kept.y + kept.h)};
    if (frame.source.w == old.w && frame.source.h == old.h) return;
    frame.has_grown = true;
    if (frame.pivot)
        frame.pivot = {((*frame.pivot)[0] * old.w + left) / frame.source.w,
                       ((*frame.pivot)[1] * old.h + top) / frame.source.h};
}

} // namespace snug::tool::unpack
