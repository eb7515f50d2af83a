#include "sheet/obey.h"

#include "sheet/formats/format.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {

SheetJob obey_format(SheetJob job, Notices &notices) {
    const Format &format = *job.format;
    if (!format.has_several_pages) job.packing.max_pages = 1;
    if (!format.takes_premultiplied && std::exchange(job.premultiply, false))
        notices.push_back(
            fmt::format("{} takes only straight alpha, so nothing is premultiplied", format.name));
    if (!format.takes_webp && std::exchange(job.image_type, ImageType::kPng) != ImageType::kPng)
        notices.push_back(fmt::format("{} cannot load WebP, so the pages are PNG", format.name));
    if (job.scales.empty())
        job.scales = format.needs_double_scale ? std::vector{1.0, 2.0} : std::vector{job.source_scale};
    return job;
}

void note_what_format_drops(const Format &format, const std::vector<Sprite> &sprites, Notices &notices) {
    const auto note_if = [&](bool lacks, auto wants, const char *text) {
        if (lacks && std::ranges::any_of(sprites, wants))
            notices.push_back(fmt::format("{} {}", format.name, text));
    };
    note_if(
        format.turn == Turn::kNone, [](const Sprite &sprite) { return sprite.source->settings.rotate; },
        "cannot rotate sprites, so none is rotated");
    note_if(
        !format.has_pivots, [](const Sprite &sprite) { return sprite.source->settings.pivot.has_value(); },
        "has no pivots, so they are left out");
    note_if(
        !format.has_nine_slices, [](const Sprite &sprite) { return sprite.nine_slice.has_value(); },
        "has no nine-slice borders, so they are left out");
}

} // namespace snug::tool
