// One class per sprite and one per animation, measured in CSS pixels.
#include "pipelines/sheet/exporters/exporter.h"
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

std::string declarations(const Atlas &atlas, const AtlasPage &page, const Frame &frame) {
    const auto length = [&](int32_t pixels) { return fmt::format("{}px", pixels / atlas.scale); };
    return fmt::format(
        "width: {}; height: {}; background: url(\"{}\") {} {} no-repeat;{}", length(frame.kept.w),
        length(frame.kept.h), percent_encoded(page.image_name, "-._@"), length(-frame.x), length(-frame.y),
        atlas.scale == 1 ? ""
                         : fmt::format(" background-size: {} {};", length(page.size.w), length(page.size.h)));
}

// All of a page's keyframes share one scope, so the name begins with the atlas's.
std::string animation_rules(const Atlas &atlas, const AtlasAnimation &animation) {
    const std::string name =
        css_identifier(class_name({printable(atlas.name + "--" + animation.name) + ".png", false}));
    const auto shown = [&](FrameIndex at) {
        return declarations(atlas, atlas.pages[at.page], atlas.frame(at));
    };
    int64_t total = 0;
    for (size_t i = 0; i < animation.frames.size(); ++i) total += animation.duration_of(i);
    const int32_t plays = animation.timing.plays;
    std::string text = fmt::format(".{} {{ {} animation: {} {}ms step-end {}; }}\n@keyframes {} {{\n", name,
                                   shown(animation.frames.back()), name, total,
                                   plays > 0 ? std::to_string(plays) : "infinite", name);
    int64_t start = 0;
    for (size_t i = 0; i < animation.frames.size(); start += animation.duration_of(i++))
        text += fmt::format("  {:.4f}% {{ {} }}\n", 100 * double(start) / double(total),
                            shown(animation.frames[i]));
    return text + "}\n";
}

std::vector<DataText> write_css(const Atlas &atlas, Notices & /*notices*/) {
    std::string text = "@charset \"UTF-8\";\n/* Written by snugpack, version 1. */\n";
    for (const AtlasPage &page : atlas.pages)
        for (const Frame &frame : page.frames)
            text +=
                fmt::format(".{} {{ {} }}\n", css_identifier(frame.name), declarations(atlas, page, frame));
    for (const AtlasAnimation &animation : atlas.animations) text += animation_rules(atlas, animation);
    return for_all_pages(atlas, std::move(text));
}

} // namespace

extern constexpr Exporter kCss{.name = "css",
                               .data = {".css", false, kSealInCComment},
                               .write = write_css,
                               .trims = false,
                               .takes_premultiplied = false,
                               .image_formats = "png webp jpeg",
                               .frame_name = class_name,
                               .refuses = refuses_control_characters};

} // namespace snug::tool
