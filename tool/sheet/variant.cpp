#include "sheet/variant.h"

#include "sheet/describe.h"
#include "sheet/formats/format.h"
#include "sheet/frame_names.h"
#include "sheet/nine_patch.h"
#include "sheet/obey.h"
#include "support/error.h"

#include <algorithm>

namespace snug::tool {
namespace {

// The stored text must not change between releases, or every stored layout would be dropped.
std::string layout_rules(const SheetJob &job) {
    const PackOptions &page = job.packing;
    return fmt::format(
        "limit {}x{}, size {}x{}, gap {}, border {}, multiple {}, pot {}, square {}, aspect {}, "
        "mips {}, turn {}, dedupe {}",
        page.max_width, page.max_height, page.width, page.height, page.gap, page.border, page.multiple,
        page.power_of_two, page.square, page.max_aspect, job.mip_levels,
        page.rotate ? int(job.format->turn) : 0, job.dedupe);
}

const StoredLayout *stored_layout(const VariantInput &input, Notices &notices) {
    static const StoredLayout nothing;
    if (!input.state) return nullptr;
    const auto found = input.state->find(input.names.variant());
    if (found == input.state->end()) return &nothing;
    if (found->second.rules == layout_rules(input.job)) return &found->second;
    notices.emplace_back("the rules for pages have changed, so this is a full build");
    return &nothing;
}

StoredLayout record_layout(const PaintInput &built, const std::vector<PaintedPage> &pages) {
    StoredLayout layout{layout_rules(built.job), {}, {}};
    for (const PaintedPage &page : pages) layout.pages.push_back(page.stored);
    for (size_t i = 0; i < built.sprites.sprites.size(); ++i) {
        const Sprite &sprite = built.sprites.sprites[i];
        const Region &region = built.sprites.regions[sprite.region];
        layout.sprites[sprite.name] = {built.arrangement.places[built.arrangement.slots.of_sprite[i]],
                                       built.cells.size_of(region), region.hash};
    }
    return layout;
}

void note_missing_marks(const Sprites &sprites, Notices &notices) {
    for (const Sprite &sprite : sprites.sprites)
        if (!sprite.nine_slice && has_nine_patch_name(sprite.name))
            notices.push_back(fmt::format(
                "{}: there is no clear frame with black nine-patch marks, so it is a plain sprite",
                sprite.source->path));
}

} // namespace

Variant build_variant(const VariantInput &input, Notices &notices, const Workers &workers) {
    const SheetJob &job = input.job;
    const Format &format = *job.format;
    const Cells cells(job);
    std::vector<std::string> faults = input.sources.faults;
    Sprites sprites = load_sprites(input.sources.files, job, input.scale, faults, workers);
    std::vector<Animation> animations;
    if (format.keeps_animations_on_one_page)
        animations = find_animations(sprites.sprites, input.names.name());
    const std::vector<std::string> frame_names =
        name_frames(sprites.sprites, animations, format, faults, notices);
    cells.find_oversize(sprites, input.scale, faults);
    throw_if_any(faults);
    note_missing_marks(sprites, notices);
    note_what_format_drops(format, sprites.sprites, notices);

    const StoredLayout *before = stored_layout(input, notices);
    const StoredLayout nothing;
    const Arrangement arrangement =
        arrange({sprites, animations, cells, format}, before ? *before : nothing, notices, workers.progress);
    const PaintInput built{job, input.names, sprites, cells, arrangement};
    std::vector<PaintedPage> pages =
        paint_pages(built, std::move(sprites.pixels), before, input.earlier, workers);

    StoredLayout layout = before ? record_layout(built, pages) : nothing;
    Atlas atlas = describe_atlas(built, input.scale, std::move(pages), frame_names);
    list_animations(atlas, built, animations, frame_names, notices);
    return {std::move(atlas), std::move(layout), summarise(built)};
}

} // namespace snug::tool
