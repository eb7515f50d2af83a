// NAME.snugstate, through to the arrangement of three sprites. No state may make a build fail.
#include "fuzz/reading.h"
#include "sheet/arrange.h"
#include "sheet/formats/format.h"

namespace snug::test {
namespace {

tool::Sprites three_sprites(const tool::Source &source) {
    tool::Sprites made;
    for (const Size size : {Size{8, 20}, Size{9, 9}, Size{30, 4}}) {
        const size_t i = made.sprites.size();
        made.sprites.push_back({&source, std::string(1, char('a' + i)), size, {0, 0, size.w, size.h}, {}, i});
        made.regions.push_back({size, 0, true, i});
    }
    return made;
}

void check_arrangement(const tool::StoredLayout &before) {
    tool::SheetJob job;
    job.format = tool::kFormats[0];
    job.packing = {.effort = Effort::kFast, .rotate = true, .max_width = 64, .max_height = 64, .gap = 2};
    const tool::Source source{"a.png", "a.png", {.rotate = true}, {}};
    const tool::Sprites sprites = three_sprites(source);
    const std::vector<tool::Animation> together{{"ab", {0, 1}}};
    tool::Notices notices;
    tool::ProgressBar progress;
    const tool::Arrangement made =
        tool::arrange({sprites, together, tool::Cells(job), *job.format}, before, notices, progress);

    for (size_t i = 0; i < sprites.sprites.size(); ++i) {
        const Placement at = made.places.at(made.slots.of_sprite[i]);
        const Size size = sprites.sprites[i].source_size;
        const Size page = made.pages.at(size_t(at.page));
        require(at.x >= 0 && at.x + (at.rotated ? size.h : size.w) <= page.w && at.y >= 0 &&
                    at.y + (at.rotated ? size.w : size.h) <= page.h,
                "a sprite leaves its page");
    }
}

} // namespace

void fuzz_state(std::span<const uint8_t> bytes) {
    tool::Notices notices;
    const tool::State state = tool::read_state(scratch_file("atlas.snugstate", as_text(bytes)), notices);
    for (const auto &[variant, layout] : state) check_arrangement(layout);

    const std::string printed = tool::print_state(state);
    require(tool::print_state(tool::read_state(scratch_file("atlas.snugstate", printed), notices)) == printed,
            "a state does not read back");
}

} // namespace snug::test
