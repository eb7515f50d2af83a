// A header for C99 and C++, with the sprites' table and the bytes of each page's image file.
#include "pipelines/sheet/exporters/exporter.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace snug::tool {
namespace {

constexpr const char *kHeaderTemplate =
    R"(/* Written by snugpack, version 1. Define {NAME}_IMPLEMENTATION before including this in one source file. */
#ifndef {NAME}_SNUGPACK_H
#define {NAME}_SNUGPACK_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {{
#endif

typedef struct {name}_page {{
    const char *file;
    int w, h;
    const unsigned char *bytes; /* of that file, for an image decoder */
    size_t byte_count;
}} {name}_page;

typedef struct {name}_sprite {{
    const char *name;
    int page, x, y;
    int w, h;    /* upright and trimmed */
    int rotated; /* turned clockwise, so that it covers h by w */
    int offset_x, offset_y, source_w, source_h;
    double pivot_x, pivot_y; /* fractions of the source's size */
    int border_left, border_top, border_right, border_bottom;
}} {name}_sprite;

enum {{ {NAME}_NUM_PAGES = {page_count}, {NAME}_PREMULTIPLIED = {premultiplied} }};

/* Indexes into {name}_sprites. */
enum {{
{indexes}    {NAME}_NUM_SPRITES
}};

extern const {name}_page {name}_pages[{NAME}_NUM_PAGES];
extern const {name}_sprite {name}_sprites[{NAME}_NUM_SPRITES];
{animation_declarations}
#ifdef {NAME}_IMPLEMENTATION

const {name}_sprite {name}_sprites[{NAME}_NUM_SPRITES] = {{
{sprites}}};

{bytes}const {name}_page {name}_pages[{NAME}_NUM_PAGES] = {{
{pages}}};
{animation_definitions}
#endif

#ifdef __cplusplus
}}
#endif

#endif
)";

constexpr const char *kAnimationDeclarations = R"(
typedef struct {name}_animation {{
    const char *name;
    int frame_count;
    const int *sprites;      /* indexes into {name}_sprites */
    const int *milliseconds; /* of each frame */
    int plays;               /* 0: for ever */
}} {name}_animation;

/* Indexes into {name}_animations. */
enum {{
{indexes}    {NAME}_NUM_ANIMATIONS
}};

extern const {name}_animation {name}_animations[{NAME}_NUM_ANIMATIONS];
)";

// Bytes of other letters than ASCII's go in as hexadecimal digits.
std::string upper_identifier(std::string_view name) {
    std::string text;
    for (const char c : ascii_lower(name)) {
        if (uint8_t(c) >= 0x80)
            text += fmt::format("{:02X}", uint8_t(c));
        else
            text += c >= 'a' && c <= 'z' ? char(c - 'a' + 'A') : c >= '0' && c <= '9' ? c : '_';
    }
    return text;
}

std::string constant_name(const SpriteName &sprite) {
    std::string name = bare_name(sprite);
    if (sprite.is_later_frame)
        name.replace(without_extension(sprite.text).rfind(kFrameSeparator), 1, "_frame_");
    return upper_identifier(name);
}

// A question mark could start a trigraph.
std::string c_string(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text)
        literal += c < ' ' || c > '~' || c == '"' || c == '\\' || c == '?'
                       ? fmt::format("\\{:03o}", uint8_t(c))
                       : std::string(1, c);
    return literal + '"';
}

std::string sprite_row(const Frame &frame, size_t page) {
    const Pivot pivot = frame.pivot.value_or(Pivot{});
    const Insets borders = frame.nine_slice ? frame.nine_slice->borders : Insets{};
    return fmt::format("    {{{}, {}, {}, {}, {}, {}, {:d}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}}},\n",
                       c_string(frame.sprite_name), page, frame.x, frame.y, frame.kept.w, frame.kept.h,
                       frame.rotated, frame.kept.x, frame.kept.y, frame.source_size.w, frame.source_size.h,
                       pivot.x, pivot.y, borders.left, borders.top, borders.right, borders.bottom);
}

std::string byte_array(const std::string &name, std::string_view bytes) {
    constexpr size_t kPerLine = 32;
    std::string text = fmt::format("static const unsigned char {}[] = {{", name);
    for (size_t i = 0; i < bytes.size(); ++i)
        text.append(i % kPerLine == 0 ? "\n" : "").append(fmt::format_int(uint8_t(bytes[i])).c_str()) += ',';
    return text + "\n};\n\n";
}

// Its declarations and its definitions. C has no empty arrays.
std::pair<std::string, std::string> animation_table(const Atlas &atlas, const std::string &upper) {
    if (atlas.animations.empty()) return {};
    const std::string lower = ascii_lower(upper);
    std::set<std::string> constants;
    std::string indexes, arrays, rows;
    for (const AtlasAnimation &animation : atlas.animations) {
        std::string constant = upper_identifier(animation.name);
        while (!constants.insert(constant).second) constant += '_';
        indexes += fmt::format("    {}_ANIMATION_{},\n", upper, constant);
        const size_t count = animation.frames.size();
        const std::string array = fmt::format("{}_frames_{}", lower, constants.size() - 1);
        arrays += fmt::format("static const int {}[] = {{", array);
        for (const FrameIndex frame : animation.frames)
            arrays += fmt::format("{}_SPRITE_{}, ", upper, atlas.frame(frame).name);
        for (size_t i = 0; i < count; ++i)
            arrays += fmt::format("{}{}", animation.duration_of(i), i + 1 < count ? ", " : "};\n");
        rows += fmt::format("    {{{}, {}, {}, {} + {}, {}}},\n", c_string(animation.name), count, array,
                            array, count, animation.timing.plays);
    }
    return {fmt::format(kAnimationDeclarations, fmt::arg("NAME", upper), fmt::arg("name", lower),
                        fmt::arg("indexes", indexes)),
            fmt::format("\n{}\nconst {}_animation {}_animations[{}_NUM_ANIMATIONS] = {{\n{}}};\n", arrays,
                        lower, lower, upper, rows)};
}

std::vector<DataText> write_c_header(const Atlas &atlas, Notices & /*notices*/) {
    std::string upper = upper_identifier(atlas.name + atlas.variant);
    if (upper[0] < 'A' || upper[0] > 'Z') upper.insert(0, "ATLAS_");
    const std::string lower = ascii_lower(upper);
    std::string bytes;
    std::string pages;
    std::vector<std::pair<const Frame *, size_t>> frames;
    for (size_t i = 0; i < atlas.pages.size(); ++i) {
        const AtlasPage &page = atlas.pages[i];
        const std::string array = fmt::format("{}_bytes_{}", lower, i);
        bytes += byte_array(array, page.image);
        pages += fmt::format("    {{{}, {}, {}, {}, sizeof {}}},\n", c_string(page.image_name), page.size.w,
                             page.size.h, array, array);
        for (const Frame &frame : page.frames) frames.emplace_back(&frame, i);
    }
    std::ranges::sort(frames, {}, [](const auto &entry) { return frame_order(entry.first->sprite_name); });
    std::string indexes;
    std::string sprites;
    for (const auto &[frame, page] : frames) {
        indexes += fmt::format("    {}_SPRITE_{},\n", upper, frame->name);
        sprites += sprite_row(*frame, page);
    }
    const auto [declarations, definitions] = animation_table(atlas, upper);
    return for_all_pages(atlas, fmt::format(kHeaderTemplate, fmt::arg("NAME", upper), fmt::arg("name", lower),
                                            fmt::arg("page_count", atlas.pages.size()),
                                            fmt::arg("premultiplied", int(atlas.is_premultiplied)),
                                            fmt::arg("indexes", indexes), fmt::arg("sprites", sprites),
                                            fmt::arg("bytes", bytes), fmt::arg("pages", pages),
                                            fmt::arg("animation_declarations", declarations),
                                            fmt::arg("animation_definitions", definitions)));
}

} // namespace

extern constexpr Exporter kCHeader{.name = "c-header",
                                   .data = {".h", false, kSealInCComment},
                                   .write = write_c_header,
                                   .turn = Turn::kClockwise,
                                   .has_pivots = true,
                                   .has_nine_slices = true,
                                   .frame_name = constant_name};

} // namespace snug::tool
