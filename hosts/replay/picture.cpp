#include "hosts/replay/replay.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace snug::tool {
namespace {

constexpr double kLargestSide = 640; // in the picture, like all lengths here
constexpr double kMinColumn = 250;
constexpr double kMargin = 24;

// From yellow for the last frame to dark blue for the oldest, by the logarithm of the age.
std::string colour_of(uint32_t age, uint32_t oldest) {
    const double share = std::log1p(age) / std::log1p(std::max(oldest, 1U));
    const auto mix = [share](int young, int old) { return int(std::lround(young + share * (old - young))); };
    return fmt::format("#{:02x}{:02x}{:02x}", mix(255, 30), mix(214, 70), mix(60, 150));
}

} // namespace

std::string draw_svg(std::span<const Replay> replays) {
    Size largest{};
    uint32_t oldest = 0;
    for (const Replay &each : replays) {
        largest = {std::max(largest.w, each.texture.w), std::max(largest.h, each.texture.h)};
        for (const CacheItem &item : each.last_items) oldest = std::max(oldest, item.age);
    }
    const double scale = kLargestSide / std::max(largest.w, largest.h);

    std::string body;
    const auto out = std::back_inserter(body);
    double left = kMargin;
    for (const Replay &each : replays) {
        const auto [w, h] = each.texture;
        fmt::format_to(
            out,
            "<text x=\"{:.1f}\" y=\"{}\">{}x{}: {:.1f}% hits, {:.0f}% full</text>\n"
            "<g transform=\"translate({:.1f} {}) scale({:.6f})\" stroke=\"#222\" stroke-width=\"{:.3f}\">\n"
            "<rect width=\"{}\" height=\"{}\" fill=\"#eee\"/>\n",
            left, 2 * kMargin - 6, w, h, 100 * each.hit_rate, 100 * each.stats.occupancy, left, 2 * kMargin,
            scale, 0.3 / scale, w, h);
        for (const CacheItem &item : each.last_items)
            fmt::format_to(out, "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"{}\"/>\n",
                           item.rect.x, item.rect.y, item.rect.w, item.rect.h, colour_of(item.age, oldest));
        body += "</g>\n";
        left += std::max(w * scale, kMinColumn) + kMargin;
    }
    return fmt::format("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0f}\" height=\"{:.0f}\" "
                       "font-family=\"sans-serif\" font-size=\"14\">\n"
                       "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
                       "<text x=\"{}\" y=\"18\">Yellow: drawn in the last frame. Dark blue: {} frames "
                       "before. Grey: free.</text>\n{}</svg>\n",
                       std::max(left, kLargestSide), largest.h * scale + 3 * kMargin, kMargin, oldest, body);
}

bool is_replay_svg(std::string_view text) {
    return text.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\" width=") &&
           contains(text, " frames before. Grey: free.</text>\n") && text.ends_with("</g>\n</svg>\n");
}

} // namespace snug::tool
