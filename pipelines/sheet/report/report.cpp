#include "pipelines/sheet/report/report.h"

#include "pipelines/sheet/exporters/json.h"
#include "support/text.h"

#include <fmt/format.h>
#include <report_page.h>

namespace snug::tool {
namespace {

std::string data_url(std::string_view image, std::string_view media_type) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string url = fmt::format("data:{};base64,", media_type);
    for (size_t start = 0; start < image.size(); start += 3) {
        const size_t count = std::min<size_t>(3, image.size() - start);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; ++i) bits |= uint32_t{uint8_t(image[start + i])} << (16 - 8 * i);
        for (size_t i = 0; i < 4; ++i) url += i <= count ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return url;
}

// Within a script element, a < could end the element or open a comment.
std::string as_script_text(const Json &data) {
    std::string text;
    for (const char c : data.dump()) {
        if (c == '<')
            text += "\\u003c";
        else
            text += c;
    }
    return text;
}

} // namespace

std::string print_report(const Atlas &atlas, Turn turn) {
    Json data{{"name", atlas.name + atlas.variant},
              {"turn", turn == Turn::kClockwise ? "clockwise" : "counter-clockwise"}};
    for (const AtlasPage &page : atlas.pages) {
        Json sprites = Json::array();
        for (const Frame &frame : page.frames)
            sprites.push_back({{"name", frame.sprite_name},
                               {"x", frame.x},
                               {"y", frame.y},
                               {"w", frame.size_on_page().w},
                               {"h", frame.size_on_page().h},
                               {"rotated", frame.rotated},
                               {"sourceW", frame.source_size.w},
                               {"sourceH", frame.source_size.h}});
        data["pages"].push_back({{"name", page.image_name},
                                 {"w", page.size.w},
                                 {"h", page.size.h},
                                 {"bytes", page.image.size()},
                                 {"url", page.preview.empty() ? data_url(page.image, atlas.media_type)
                                                              : data_url(page.preview, "image/png")},
                                 {"sprites", std::move(sprites)}});
    }
    return fmt::format(kReportHtml, fmt::arg("style", kReportCss), fmt::arg("data", as_script_text(data)),
                       fmt::arg("script", kReportJs));
}

bool is_report(std::string_view text) {
    return text.starts_with("<!doctype html>") && contains(text, "\n<title>snugpack report</title>\n");
}

} // namespace snug::tool
