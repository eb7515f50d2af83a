#include "pipelines/sheet/format_limits.h"

#include "pipelines/sheet/nine_patch.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {

SheetSettings within_format_limits(SheetSettings settings, Notices &notices) {
    const Exporter &format = *settings.format;
    if (!format.has_several_pages) settings.packing.options.max_pages = 1;
    settings.tiles |= format.needs_tiles || settings.tile_columns > 0;
    if (settings.tiles) settings.dedupe = false;
    if (!format.takes_premultiplied && std::exchange(settings.premultiply, false))
        notices.omission(
            fmt::format("{} takes only straight alpha, so nothing is premultiplied", format.name));
    if (!format.image_formats.empty() &&
        std::ranges::count(split(format.image_formats, ' '), settings.encoder->name) == 0) {
        const Encoder *asked = std::exchange(settings.encoder, encoders().front());
        notices.omission(fmt::format("{} cannot load {}, so the pages are {}", format.name, asked->title,
                                     settings.encoder->title));
    }
    return settings;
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
        !format.has_pivots, [](const Sprite &sprite) { return sprite.source->settings->pivot.has_value(); },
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
