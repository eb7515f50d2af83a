#include "pipelines/collage/monitors.h"

#include "pipelines/settings/values.h"
#include "support/error.h"

#include <fmt/ranges.h>
#include <snugpack/mosaic.h>

namespace snug::tool {
namespace {

// To the left of the origin, xrandr writes +-1920 and people write -1920.
std::optional<Rect> read_monitor(std::string_view text) {
    const auto take = [&](std::string_view after, int32_t least) -> std::optional<int32_t> {
        if (text.starts_with(after))
            text.remove_prefix(after.size());
        else if (!text.starts_with('-'))
            return std::nullopt;
        const std::string_view number = text.substr(0, text.find_first_not_of("0123456789", 1));
        text.remove_prefix(number.size());
        return parse_number<int32_t>(number, least, SNUG_MAX_SIDE);
    };
    const std::optional<int32_t> w = take("", 1);
    const std::optional<int32_t> h = take("x", 1);
    const std::optional<int32_t> x = take("+", -SNUG_MAX_SIDE);
    const std::optional<int32_t> y = take("+", -SNUG_MAX_SIDE);
    if (!w || !h || !x || !y || !text.empty()) return std::nullopt;
    return Rect{*x, *y, *w, *h};
}

void add_monitor(std::string_view text, std::vector<Rect> &monitors) {
    const std::optional<Rect> read = read_monitor(ascii_lower(text));
    if (!read) throw UsageError("\"{}\" is not a monitor's size and place, such as 2560x1440+1920+0", text);
    const Rect a = *read;
    for (const Rect &b : monitors) {
        if (a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h) return;
        if (a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h)
            throw UsageError("{} overlaps {}", text, print_monitors({&b, 1}));
    }
    if (monitors.size() == SNUG_MOSAIC_MAX_SCREENS)
        throw UsageError("the monitors are over the limit of {}", SNUG_MOSAIC_MAX_SCREENS);
    monitors.push_back(a);
}

} // namespace

std::vector<Rect> parse_monitors(const Values &values) {
    std::vector<Rect> monitors;
    for (const std::string &value : values)
        for (const std::string_view text : split(value, ',')) add_monitor(trimmed(text), monitors);
    if (monitors.empty()) throw UsageError("it needs a monitor, such as 1920x1080+0+0");
    const int32_t left = std::ranges::min(monitors, {}, &Rect::x).x;
    const int32_t top = std::ranges::min(monitors, {}, &Rect::y).y;
    for (Rect &monitor : monitors) monitor = {monitor.x - left, monitor.y - top, monitor.w, monitor.h};
    // Photos are dealt to them in this order.
    std::ranges::sort(monitors, {}, [](const Rect &monitor) { return std::pair(monitor.x, monitor.y); });
    return monitors;
}

std::string print_monitors(std::span<const Rect> monitors) {
    Values texts;
    for (const auto &[x, y, w, h] : monitors) texts.push_back(fmt::format("{}x{}{:+}{:+}", w, h, x, y));
    return fmt::format("{}", fmt::join(texts, ","));
}

Size size_around(std::span<const Rect> monitors) {
    Size size{};
    for (const auto &[x, y, w, h] : monitors) size = {std::max(size.w, x + w), std::max(size.h, y + h)};
    return size;
}

} // namespace snug::tool
