// One class per sprite, measured in CSS pixels.
#include "sheet/formats/format.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {
namespace {

bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_character(char c) {
    return is_ascii_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '-';
}

// A space separates classes in HTML, so no element could have one that holds a space.
std::string class_name(const SpriteName &sprite) {
    std::string name = bare_name(sprite);
    std::ranges::replace(name, ' ', '-');
    return name;
}

// As "serialize an identifier" in CSSOM, for names without control characters.
std::string css_identifier(std::string_view name) {
    std::string text;
    for (const char c : name) {
        if (is_ascii_digit(c) && (text.empty() || text == "-"))
            text += fmt::format("\\{:x} ", int(c));
        else
            text.append(uint8_t(c) < 0x80 && (!is_word_character(c) || name == "-") ? "\\" : "") += c;
    }
    return text;
}

std::vector<OutputFile> write_css(const Atlas &atlas) {
    const auto length = [&](int32_t pixels) { return fmt::format("{}px", pixels / atlas.scale); };
    std::string text = "@charset \"UTF-8\";\n/* Written by snugpack, version 1. */\n";
    for (const AtlasPage &page : atlas.pages) {
        const std::string scaling = atlas.scale == 1 ? ""
                                                     : fmt::format(" background-size: {} {};",
                                                                   length(page.size.w), length(page.size.h));
        for (const Frame &frame : page.frames)
            text += fmt::format(
                ".{} {{ width: {}; height: {}; background: url(\"{}\") {} {} no-repeat;{} }}\n",
                css_identifier(frame.name), length(frame.kept.w), length(frame.kept.h),
                percent_encoded(page.image_name, "-._@"), length(-frame.x), length(-frame.y), scaling);
    }
    return {{atlas.pages[0].data_name, std::move(text)}};
}

} // namespace

constexpr Format kCss{.name = "css",
                      .data = {".css", false},
                      .write = write_css,
                      .trims = false,
                      .takes_premultiplied = false,
                      .frame_name = class_name,
                      .refuses = refuses_control_characters};

} // namespace snug::tool
