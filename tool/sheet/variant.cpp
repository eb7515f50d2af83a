#include "sheet/variant.h"

#include "sheet/describe.h"
#include "sheet/formats/format.h"
#include "sheet/frame_names.h"
#include "sheet/kept_places.h"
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

StoredLayout stored_layout(const VariantInput &input, const Sprites &sprites, const Cells &cells,
                           Notices &notices) {
    std::vector<const StoredLayout *> sides;
    bool had_other_rules = false;
    for (const State &state : *input.states) {
        const auto found = state.find(input.names.variant());
        if (found == state.end()) continue;
        if (found->second.rules == layout_rules(input.job))
            sides.push_back(&found->second);
        else
            had_other_rules = true;
    }
    if (sides.empty() && had_other_rules)
        notices.event("the rules for pages have changed, so this is a full build");
    return kept_places(sides, sprites, cells.packing().gap);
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
        if (!sprite.nine_slice && sprite.source->settings.reads_nine_patch &&
            has_nine_patch_name(sprite.name))
            notices.remark(fmt::format(
                "{}: there is no clear frame with black nine-patch marks, so it is a plain sprite",
                sprite.source->path));
}

} // namespace

Variant build_variant(const VariantInput &input, Notices &notices, const Workers &workers) {
    const SheetJob &job = input.job;
    const Format &format = *job.format;
    const Cells cells(job);
    std::vector<std::string> faults = input.sources.faults;
    Sprites sprites = load_sprites(input.sources.files, job, input.scale, faults, notices, workers);
    const std::vector<Animation> animations =
        find_animations(sprites.sprites, job.animations, input.names.atlas().name, faults, notices);
    const std::vector<std::string> frame_names =
        name_frames(sprites.sprites, animations, format, faults, notices);
    cells.find_oversize(sprites, input.scale, faults);
    throw_if_any(faults);
    note_missing_marks(sprites, notices);
    note_what_format_drops(format, sprites.sprites, animations, notices);

    const StoredLayout before = input.states ? stored_layout(input, sprites, cells, notices) : StoredLayout();
    const std::vector<SpriteGroup> together = format.keeps_animations_on_one_page
                                                  ? animation_groups(animations, sprites.sprites)
                                                  : std::vector<SpriteGroup>();
    const Arrangement arrangement =
        arrange({sprites, together, cells, format, input.deadline}, before, notices, workers.progress);
    const PaintInput built{job, input.names, sprites, cells, arrangement};
    std::vector<PaintedPage> pages =
        paint_pages(built, std::move(sprites.pixels), input.states ? &before : nullptr, workers);

    StoredLayout layout = input.states ? record_layout(built, pages) : StoredLayout();
    return {describe_atlas(built, input.scale, std::move(pages), frame_names, animations), std::move(layout),
            summarise(built), sprites.pages};
}

} // namespace snug::tool
