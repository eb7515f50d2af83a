#include "pipelines/sheet/format_limits.h"

#include "imaging/gpu/block_format.h"
#include "imaging/opacity.h"
#include "pipelines/sheet/nine_patch.h"
#include "support/error.h"
#include "support/text.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace snug::tool {
namespace {

bool is_among(std::string_view names, std::string_view name) {
    return names.empty() || std::ranges::count(split(names, ' '), name) > 0;
}

[[noreturn]] void refuse_encoding(const Exporter &format, std::string_view what, std::string_view flag,
                                  std::string_view names) {
    throw UsageError("{} cannot load {}; give --{} {}", format.name, what, flag,
                     fmt::join(split(names, ' '), " or "));
}

} // namespace

Encoding page_encoding(const SheetSettings &settings) {
    return encoding_for(settings.pages, settings.format->needs_linear_dds);
}

SheetSettings within_format_limits(SheetSettings settings, Notices &notices) {
    const Exporter &format = *settings.format;
    if (!format.has_several_pages) settings.packing.options.max_pages = 1;
    settings.tiles |= format.needs_tiles || settings.tile_columns > 0;
    if (settings.tiles) settings.dedupe = false;
    if (!format.takes_premultiplied && std::exchange(settings.pages.premultiply, false))
        notices.omission(
            fmt::format("{} takes only straight alpha, so nothing is premultiplied", format.name));
    const Encoding encoding = page_encoding(settings);
    if (!is_among(format.image_formats, encoding.encoder->name)) {
        // PNG has the same pixels, so it can stand in.
        if (encoding.is_lossy())
            refuse_encoding(format, encoding.encoder->title, "image-format", format.image_formats);
        settings.pages.encoder = encoders().front();
        notices.omission(fmt::format("{} cannot load {}, so the pages are {}", format.name,
                                     encoding.encoder->title, settings.pages.encoder->title));
    }
    if (encoding.blocks && !is_among(format.block_formats, encoding.blocks->name))
        refuse_encoding(format, encoding.blocks->name, "compress", format.block_formats);
    // Its numbers there are not official.
    if (encoding.blocks && encoding.blocks->kind == BlockKind::kAstc && encoding.encoder->name == "dds" &&
        !format.block_formats.empty())
        refuse_encoding(format, "ASTC in DDS", "image-format", "ktx2");
    return settings;
}

void note_lost_alpha(const Encoding &encoding, const Sprites &sprites, Notices &notices) {
    if (encoding.has_full_alpha()) return;
    const auto note_first = [&](auto loses_alpha, std::string_view text, const char *remedy) {
        std::vector<bool> is_seen(sprites.regions.size());
        for (const Sprite &sprite : sprites.sprites) {
            const SharedImage &layers = sprites.pixels[sprite.region];
            if (!layers || is_seen[sprite.region]) continue;
            is_seen[sprite.region] = true;
            if (loses_alpha(layers->pixels(), size_t(sprite.kept.w) * size_t(sprite.kept.h)))
                return notices.event(fmt::format("{}: {}", sprite.source->path, text), sprite.source->path,
                                     remedy);
        }
    };
    const auto has_soft_alpha = [](std::span<const Pixel> layers, size_t layer_length) {
        return std::ranges::any_of(layers.first(layer_length),
                                   [](Pixel pixel) { return pixel.a != 0 && pixel.a != 255; });
    };
    const auto has_alpha_in_companion = [](std::span<const Pixel> layers, size_t layer_length) {
        return !is_opaque(layers.subspan(layer_length));
    };
    if (encoding.blocks && !encoding.background)
        note_first(has_soft_alpha, "bc1 makes each pixel clear or opaque, and this has soft alpha",
                   "--compress bc3 keeps it");
    note_first(has_alpha_in_companion, "its companion has alpha, and the page keeps only red, green and blue",
               encoding.blocks ? "--compress bc3 keeps it" : "--image-format webp keeps it");
}

void note_what_format_drops(const Exporter &format, const std::vector<Sprite> &sprites,
                            const std::vector<Animation> &animations, Notices &notices) {
    for (const Sprite &sprite : sprites)
        if (!sprite.nine_slice && sprite.source->settings->reads_nine_patch &&
            has_nine_patch_name(sprite.name))
            notices.remark(
                fmt::format(
                    "{}: there is no clear frame with black nine-patch marks, so it is a plain sprite",
                    sprite.source->path),
                sprite.source->path);
    const auto note_if = [&](bool lacks, auto wants, const char *text) {
        if (lacks && std::ranges::any_of(sprites, wants))
            notices.omission(fmt::format("{} {}", format.name, text));
    };
    note_if(
        format.turn == Turn::kNone, [](const Sprite &sprite) { return sprite.source->settings->rotate; },
        "cannot rotate sprites, so none is rotated");
    note_if(
        !format.has_pivots, [](const Sprite &sprite) { return sprite.pivot.has_value(); },
        "has no pivots, so they are left out");
    note_if(
        !format.has_nine_slices, [](const Sprite &sprite) { return sprite.nine_slice != nullptr; },
        "has no nine-slice borders, so they are left out");
    for (const Sprite &sprite : sprites)
        if (format.has_nine_slices && !format.has_several_stretches && sprite.nine_slice &&
            sprite.nine_slice->inner_x.size() + sprite.nine_slice->inner_y.size() > 0)
            notices.omission(
                fmt::format("{}: {} has one part that stretches, so several marks on a side count as one",
                            sprite.source->path, format.name),
                sprite.source->path);
    // Numbered files may be anything, so only the other kinds are missed.
    for (const Animation &animation : animations) {
        if (!format.has_animations && animation.kind != AnimationKind::kNumberedFiles)
            notices.omission(
                fmt::format("{} has no animations, so \"{}\" is left out, though its frames are there",
                            format.name, animation.name));
        else if (!format.has_durations && !animation.timing.durations.empty())
            notices.omission(fmt::format("{} has no durations of frames, so they are left out", format.name));
    }
}

} // namespace snug::tool
