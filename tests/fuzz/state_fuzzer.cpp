// NAME.snugstate, through to the arrangement of three sprites. No state may make a build fail.
#include "fuzz/reading.h"
#include "pipelines/sheet/arrange.h"
#include "pipelines/sheet/exporters/exporter.h"
#include "pipelines/sheet/kept_places.h"

namespace snug::test {
namespace {

tool::Sprites three_sprites(const tool::SpriteSource &source) {
    tool::Sprites made;
    for (const Size size : {Size{8, 20}, Size{9, 9}, Size{30, 4}}) {
        const size_t i = made.sprites.size();
        made.sprites.push_back(
            {&source, std::string(1, char('a' + i)), size, {0, 0, size.w, size.h}, {}, {}, {}, i, true});
        made.regions.push_back({size, 0, true, i});
    }
    return made;
}

void check_arrangement(std::span<const tool::StoredLayout *const> sides) {
    const PackOptions packing{
        .effort = Effort::kFast, .rotate = true, .max_width = 64, .max_height = 64, .gap = 2};
    const tool::SpriteSource source{"a.png", "a.png", {}};
    const tool::Sprites sprites = three_sprites(source);
    const std::vector<tool::SpriteGroup> together{{0, 1}};
    const tool::StoredLayout before = tool::kept_places(sides, sprites, packing.gap);
    tool::Notices notices;
    const tool::Arrangement made = tool::arrange(
        {sprites, together, tool::Cells(packing, 0, nullptr), *tool::exporters()[0], {1}}, before, notices);

    for (size_t i = 0; i < sprites.sprites.size(); ++i) {
        const Placement at = made.places.at(made.slots.of_sprite[i]);
        const Size size = sprites.sprites[i].source_size;
        const Size page = made.pages.at(size_t(at.page));
        require(at.x >= 0 && at.x + (at.rotated ? size.h : size.w) <= page.w && at.y >= 0 &&
                    at.y + (at.rotated ? size.w : size.h) <= page.h,
                "a sprite leaves its page");
    }
}

std::vector<tool::State> states_in(std::string_view text) {
    tool::MemoryReader reader;
    reader.add("atlas.snugstate", [text] { return std::string(text); });
    tool::Notices notices;
    return tool::read_states(reader, "atlas.snugstate", notices);
}

} // namespace

void fuzz_state(std::span<const uint8_t> bytes) {
    std::vector<const tool::StoredLayout *> sides;
    const std::vector<tool::State> states = states_in(as_text(bytes));
    for (const tool::State &state : states)
        if (!state.empty()) sides.push_back(&state.begin()->second);
    check_arrangement(sides);

    if (states.size() != 1) return;
    const std::string printed = tool::print_state(states[0]);
    require(tool::print_state(states_in(printed).at(0)) == printed, "a state does not read back");
}

} // namespace snug::test
