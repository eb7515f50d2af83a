// The .atlas text of libGDX and Spine. In libGDX, walk_3 is the region "walk" with index 3; Spine finds a
// region by its whole name.
#include "sheet/formats/format.h"
#include "support/error.h"

#include <charconv>

namespace snug::tool {
namespace {

struct IndexedName {
    std::string_view name;
    std::optional<int32_t> index;
};

IndexedName split_index(std::string_view name) {
    const size_t mark = name.find_last_not_of("0123456789");
    int32_t index = 0;
    // The reader trims names, so one that would end in a space stays whole.
    if (mark == std::string_view::npos || mark == 0 || name[mark] != '_' || name[mark - 1] == ' ' ||
        std::from_chars(name.data() + mark + 1, name.data() + name.size(), index).ec != std::errc())
        return {name, std::nullopt};
    return {name.substr(0, mark), index};
}

// Without leading zeros, since walk_03 and walk_3 would be one region.
std::string indexed_name(const SpriteName &sprite) {
    std::string bare = bare_name(sprite);
    const IndexedName split = split_index(bare);
    return sprite.may_be_animated && split.index ? fmt::format("{}_{}", split.name, *split.index) : bare;
}

const char *refuses_atlas_line(std::string_view name, bool is_nine_slice) {
    const std::string bare = bare_name({name, is_nine_slice, false});
    if (bare.find(':') != std::string::npos) return "with a colon";
    if (bare.starts_with(' ') || bare.ends_with(' ')) return "that starts or ends with a space";
    return refuses_control_characters(name, is_nine_slice);
}

std::string insets_line(const char *key, Insets insets) {
    return fmt::format("{}: {}, {}, {}, {}\n", key, insets.left, insets.right, insets.top, insets.bottom);
}

std::string region_lines(const Frame &frame, bool has_indexes) {
    const IndexedName split =
        has_indexes && frame.may_be_animated ? split_index(frame.name) : IndexedName{frame.name, {}};
    const Rect kept = frame.kept;
    std::string text =
        fmt::format("{}\nbounds: {}, {}, {}, {}\n", split.name, frame.x, frame.y, kept.w, kept.h);
    if (frame.is_trimmed())
        text += fmt::format("offsets: {}, {}, {}, {}\n", kept.x, frame.source_size.h - kept.y - kept.h,
                            frame.source_size.w, frame.source_size.h);
    if (frame.rotated) text += "rotate: 90\n";
    if (split.index) text += fmt::format("index: {}\n", *split.index);
    if (frame.nine_slice) {
        text += insets_line("split", frame.nine_slice->borders);
        if (frame.nine_slice->padding) text += insets_line("pad", *frame.nine_slice->padding);
    }
    return text;
}

template <bool kHasIndexes> std::vector<OutputFile> write_atlas_text(const Atlas &atlas) {
    const char *sharp = atlas.is_pixel_art ? "Nearest" : "Linear";
    const std::string small = atlas.has_mipmaps ? fmt::format("MipMap{}Linear", sharp) : sharp;
    std::string text;
    for (const AtlasPage &page : atlas.pages) {
        if (const char *reason = refuses_atlas_line(page.image_name, false))
            throw Error("{}: an .atlas file cannot hold a name {}", page.image_name, reason);
        text +=
            fmt::format("{}{}\nsize: {}, {}\nfilter: {}, {}\n{}", text.empty() ? "" : "\n", page.image_name,
                        page.size.w, page.size.h, small, sharp, atlas.is_premultiplied ? "pma: true\n" : "");
        for (const Frame &frame : page.frames) text += region_lines(frame, kHasIndexes);
    }
    return {{atlas.pages[0].data_name, std::move(text)}};
}

} // namespace

constexpr Format kLibgdx{.name = "libgdx",
                         .data = {".atlas", false},
                         .write = write_atlas_text<true>,
                         .turn = Turn::kCounterClockwise,
                         .has_nine_slices = true,
                         .takes_webp = false,
                         .frame_name = indexed_name,
                         .refuses = refuses_atlas_line};

constexpr Format kSpine{.name = "spine",
                        .data = {".atlas", false},
                        .write = write_atlas_text<false>,
                        .turn = Turn::kCounterClockwise,
                        .has_nine_slices = true,
                        .frame_name = bare_name,
                        .refuses = refuses_atlas_line};

} // namespace snug::tool
