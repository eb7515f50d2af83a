#include "pipelines/sheet/template/fields.h"

#include "pipelines/sheet/exporters/naming.h"
#include "support/text.h"

#include <fmt/format.h>

#include <array>

namespace snug::tool {
namespace {

TemplateItem frame_item(const Atlas &atlas, const AtlasPage &page, const Frame &frame, int32_t duration) {
    return {.atlas = &atlas, .page = &page, .frame = &frame, .duration = duration};
}

TemplateItems page_items(const Atlas &atlas) {
    TemplateItems items;
    for (const AtlasPage &page : atlas.pages) items.push_back({.atlas = &atlas, .page = &page});
    return items;
}

TemplateItems frame_items(const Atlas &atlas, std::span<const AtlasPage> pages) {
    TemplateItems items;
    for (const AtlasPage &page : pages)
        for (const Frame &frame : page.frames)
            items.push_back(frame_item(atlas, page, frame, frame.duration));
    return items;
}

TemplateItems animation_items(const Atlas &atlas) {
    TemplateItems items;
    for (const AtlasAnimation &animation : atlas.animations)
        items.push_back({.atlas = &atlas, .animation = &animation});
    return items;
}

TemplateItems animation_items(const Atlas &atlas, const AtlasPage &page) {
    TemplateItems items;
    for (const size_t i : page.animations)
        items.push_back({.atlas = &atlas, .animation = &atlas.animations[i]});
    return items;
}

TemplateItems step_items(const Atlas &atlas, const AtlasAnimation &animation) {
    TemplateItems items;
    for (const FrameIndex at : animation.frames)
        items.push_back(
            frame_item(atlas, atlas.pages[at.page], atlas.frame(at), animation.duration_of(items.size())));
    return items;
}

TemplateItems companion_items(const AtlasPage &page) {
    TemplateItems items;
    for (const CompanionPage &companion : page.companions) items.push_back({.companion = &companion});
    return items;
}

TemplateItems normal_map_item(const AtlasPage &page) {
    return page.normal_map() ? TemplateItems{{.companion = page.normal_map()}} : TemplateItems();
}

TemplateItems tiles_item(const Atlas &atlas) {
    return atlas.tiles ? TemplateItems{{.tiles = *atlas.tiles}} : TemplateItems();
}

TemplateItems pivot_item(const Frame &frame) {
    return frame.pivot ? TemplateItems{{.frame = &frame, .pivot = *frame.pivot}} : TemplateItems();
}

TemplateItems borders_item(const Frame &frame) {
    return frame.nine_slice ? TemplateItems{{.insets = frame.nine_slice->borders}} : TemplateItems();
}

TemplateItems padding_item(const Frame &frame) {
    const std::optional<Insets> padding = frame.nine_slice ? frame.nine_slice->padding : std::nullopt;
    return padding ? TemplateItems{{.insets = *padding}} : TemplateItems();
}

int64_t total_duration(const AtlasAnimation &animation) {
    int64_t total = 0;
    for (size_t i = 0; i < animation.frames.size(); ++i) total += animation.duration_of(i);
    return total;
}

int64_t count_frames(const Atlas &atlas) {
    int64_t count = 0;
    for (const AtlasPage &page : atlas.pages) count += std::ssize(page.frames);
    return count;
}

// Its place among the frames of all pages.
int64_t frame_position(const TemplateItem &item) {
    int64_t before = 0;
    for (const AtlasPage *page = item.atlas->pages.data(); page != item.page; ++page)
        before += std::ssize(page->frames);
    return before + (item.frame - item.page->frames.data());
}

template <class T> FieldValue as_field_value(T value) {
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
        return int64_t(value);
    else
        return value;
}

// clang-format off
#define GET(value) []([[maybe_unused]] const TemplateItem &it) { return as_field_value(value); }
#define FIELD(owner, name, value, feature) TemplateField{ItemKind::owner, name, GET(value), Feature::feature}
#define GROUP(owner, name, value, feature, opens) TemplateField{ItemKind::owner, name, GET(value), Feature::feature, ItemKind::opens}
#define LIST(owner, name, value, feature, opens) TemplateField{ItemKind::owner, name, GET(value), Feature::feature, ItemKind::opens, true}

constexpr std::array kTemplateFields{
    FIELD(kListItem, "index", it.index, kNone),
    FIELD(kListItem, "first", it.index == 0, kNone),
    FIELD(kListItem, "last", it.index + 1 == it.count, kNone),

    GROUP(kAtlas, "atlas", TemplateItems{it}, kNone, kAtlas),
    FIELD(kAtlas, "version", kTemplateVersion, kNone),
    FIELD(kAtlas, "name", it.atlas->name, kNone),
    FIELD(kAtlas, "id", template_id(it.atlas->name), kNone),
    FIELD(kAtlas, "variant", it.atlas->variant, kNone),
    FIELD(kAtlas, "scale", it.atlas->scale, kNone),
    FIELD(kAtlas, "premultiplied", it.atlas->is_premultiplied, kNone),
    FIELD(kAtlas, "pixel_art", it.atlas->is_pixel_art, kNone),
    FIELD(kAtlas, "mipmaps", it.atlas->has_mipmaps, kNone),
    FIELD(kAtlas, "page_count", it.atlas->pages.size(), kNone),
    FIELD(kAtlas, "frame_count", count_frames(*it.atlas), kNone),
    FIELD(kAtlas, "animation_count", it.atlas->animations.size(), kNone),
    LIST(kAtlas, "pages", page_items(*it.atlas), kPages, kPage),
    LIST(kAtlas, "frames", frame_items(*it.atlas, it.atlas->pages), kNone, kFrame),
    LIST(kAtlas, "animations", animation_items(*it.atlas), kAnimations, kAnimation),
    GROUP(kAtlas, "tiles", tiles_item(*it.atlas), kNone, kTiles),

    FIELD(kTiles, "width", it.tiles.size.w, kNone),
    FIELD(kTiles, "height", it.tiles.size.h, kNone),
    FIELD(kTiles, "columns", it.tiles.columns, kNone),
    FIELD(kTiles, "count", it.tiles.count, kNone),
    FIELD(kTiles, "margin", it.tiles.margin, kNone),
    FIELD(kTiles, "spacing_x", it.tiles.spacing.w, kNone),
    FIELD(kTiles, "spacing_y", it.tiles.spacing.h, kNone),

    FIELD(kPage, "image", it.page->image_name, kNone),
    FIELD(kPage, "image_url", percent_encoded(it.page->image_name, "-._~@"), kNone),
    FIELD(kPage, "data_file", it.page->data_name, kNone),
    FIELD(kPage, "number", it.page - it.atlas->pages.data(), kNone),
    FIELD(kPage, "width", it.page->size.w, kNone),
    FIELD(kPage, "height", it.page->size.h, kNone),
    FIELD(kPage, "frame_count", it.page->frames.size(), kNone),
    FIELD(kPage, "animation_count", it.page->animations.size(), kNone),
    LIST(kPage, "frames", frame_items(*it.atlas, std::span(it.page, 1)), kNone, kFrame),
    LIST(kPage, "animations", animation_items(*it.atlas, *it.page), kAnimations, kAnimation),
    LIST(kPage, "companions", companion_items(*it.page), kNone, kCompanion),
    GROUP(kPage, "normal_map", normal_map_item(*it.page), kNone, kCompanion),

    FIELD(kCompanion, "image", it.companion->image_name, kNone),
    FIELD(kCompanion, "image_url", percent_encoded(it.companion->image_name, "-._~@"), kNone),
    FIELD(kCompanion, "suffix", it.companion->suffix, kNone),
    FIELD(kCompanion, "is_normal_map", it.companion->is_normal_map, kNone),

    FIELD(kFrame, "name", it.frame->name, kNone),
    FIELD(kFrame, "id", template_id(*it.frame), kIds),
    FIELD(kFrame, "number", frame_position(it), kNone),
    GROUP(kFrame, "page", TemplateItems{it}, kPages, kPage),
    FIELD(kFrame, "x", it.frame->x, kNone),
    FIELD(kFrame, "y", it.frame->y, kNone),
    FIELD(kFrame, "width", it.frame->kept.w, kNone),
    FIELD(kFrame, "height", it.frame->kept.h, kNone),
    FIELD(kFrame, "rotated", it.frame->rotated, kRotation),
    FIELD(kFrame, "stored_width", it.frame->size_on_page().w, kNone),
    FIELD(kFrame, "stored_height", it.frame->size_on_page().h, kNone),
    FIELD(kFrame, "u0", double(it.frame->x) / it.page->size.w, kNone),
    FIELD(kFrame, "v0", double(it.frame->y) / it.page->size.h, kNone),
    FIELD(kFrame, "u1", double(it.frame->x + it.frame->size_on_page().w) / it.page->size.w, kNone),
    FIELD(kFrame, "v1", double(it.frame->y + it.frame->size_on_page().h) / it.page->size.h, kNone),
    FIELD(kFrame, "source_width", it.frame->source_size.w, kNone),
    FIELD(kFrame, "source_height", it.frame->source_size.h, kNone),
    FIELD(kFrame, "trimmed", it.frame->is_trimmed(), kNone),
    FIELD(kFrame, "trim_left", it.frame->kept.x, kTrim),
    FIELD(kFrame, "trim_top", it.frame->kept.y, kTrim),
    FIELD(kFrame, "trim_right", it.frame->source_size.w - it.frame->kept.x - it.frame->kept.w, kTrim),
    FIELD(kFrame, "trim_bottom", it.frame->source_size.h - it.frame->kept.y - it.frame->kept.h, kTrim),
    FIELD(kFrame, "duration", it.duration, kDurations),
    FIELD(kFrame, "seconds", it.duration / 1000.0, kDurations),
    FIELD(kFrame, "tile", it.frame->tile, kTiles),
    GROUP(kFrame, "pivot", pivot_item(*it.frame), kPivots, kPivot),
    GROUP(kFrame, "nine_slice", borders_item(*it.frame), kNineSlices, kInsets),
    GROUP(kFrame, "padding", padding_item(*it.frame), kNone, kInsets),

    FIELD(kPivot, "x", it.pivot.x, kNone),
    FIELD(kPivot, "y", it.pivot.y, kNone),
    FIELD(kPivot, "pixel_x", it.pivot.x * it.frame->source_size.w, kNone),
    FIELD(kPivot, "pixel_y", it.pivot.y * it.frame->source_size.h, kNone),

    FIELD(kInsets, "left", it.insets.left, kNone),
    FIELD(kInsets, "top", it.insets.top, kNone),
    FIELD(kInsets, "right", it.insets.right, kNone),
    FIELD(kInsets, "bottom", it.insets.bottom, kNone),

    GROUP(kAnimation, "animation", TemplateItems{it}, kNone, kAnimation),
    FIELD(kAnimation, "name", it.animation->name, kNone),
    FIELD(kAnimation, "id", template_id(it.animation->name), kIds),
    FIELD(kAnimation, "plays", it.animation->timing.plays, kNone),
    FIELD(kAnimation, "loops", it.animation->timing.plays != 1, kNone),
    FIELD(kAnimation, "duration", total_duration(*it.animation), kNone),
    FIELD(kAnimation, "frame_count", it.animation->frames.size(), kNone),
    LIST(kAnimation, "frames", step_items(*it.atlas, *it.animation), kNone, kFrame),
};

#undef LIST
#undef GROUP
#undef FIELD
#undef GET
// clang-format on

} // namespace

std::span<const TemplateField> template_fields() { return kTemplateFields; }

std::string template_id(std::string_view name) {
    std::string id;
    for (const char c : name) {
        const bool is_digit = c >= '0' && c <= '9', is_letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
        if (is_digit && id.empty()) id += '_';
        if (uint8_t(c) >= 0x80)
            id += fmt::format("x{:02x}", uint8_t(c));
        else
            id += is_digit || is_letter ? c : '_';
    }
    return id;
}

std::string template_id(const Frame &frame) {
    return template_id(bare_name({frame.sprite_name, frame.nine_slice != nullptr}));
}

} // namespace snug::tool
