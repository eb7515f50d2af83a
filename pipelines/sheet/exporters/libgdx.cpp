// The .atlas text of libGDX and Spine. In libGDX, walk_3 is the region "walk" with index 3; Spine finds a
// region by its whole name. Both readers pass over keys that they do not know.
#include "pipelines/sheet/exporters/exporter.h"
#include "pipelines/sheet/exporters/region_names.h"
#include "support/error.h"

namespace snug::tool {
namespace {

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

std::string region_lines(const Frame &frame, const RegionName &region) {
    const Rect kept = frame.kept;
    std::string text =
        fmt::format("{}\nbounds: {}, {}, {}, {}\n", region.name, frame.x, frame.y, kept.w, kept.h);
    if (frame.is_trimmed())
        text += fmt::format("offsets: {}, {}, {}, {}\n", kept.x, frame.source_size.h - kept.y - kept.h,
                            frame.source_size.w, frame.source_size.h);
    if (frame.rotated) text += "rotate: 90\n";
    if (region.index) text += fmt::format("index: {}\n", *region.index);
    if (region.duration > 0) text += fmt::format("duration: {}\n", region.duration);
    if (frame.nine_slice) {
        text += insets_line("split", frame.nine_slice->borders);
        if (frame.nine_slice->padding) text += insets_line("pad", *frame.nine_slice->padding);
    }
    return text;
}

template <bool kHasIndexes> std::vector<DataText> write_atlas_text(const Atlas &atlas, Notices &notices) {
    const RegionNames names = name_regions(atlas, kHasIndexes, notices);
    const char *sharp = atlas.is_pixel_art ? "Nearest" : "Linear";
    const std::string small = atlas.has_mipmaps ? fmt::format("MipMap{}Linear", sharp) : sharp;
    std::string text;
    for (const AtlasPage &page : atlas.pages) {
        if (const char *reason = refuses_atlas_line(page.image_name, false))
            throw Error("{}: an .atlas file cannot hold a name {}", page.image_name, reason);
        text +=
            fmt::format("{}{}\nsize: {}, {}\nfilter: {}, {}\n{}", text.empty() ? "" : "\n", page.image_name,
                        page.size.w, page.size.h, small, sharp, atlas.is_premultiplied ? "pma: true\n" : "");
        // "alias" tells unpack that a region is the one before it again.
        for (const Frame &frame : page.frames)
            for (const RegionName &region : names.at(&frame))
                text +=
                    region_lines(frame, region) + (&region == names.at(&frame).data() ? "" : "alias: 1\n");
    }
    return for_all_pages(atlas, std::move(text));
}

constexpr DataFiles kAtlasText{".atlas", false, SealPlace{"\nseal: ", "", true}};

} // namespace

extern constexpr Exporter kLibgdx{.name = "libgdx",
                                  .data = kAtlasText,
                                  .write = write_atlas_text<true>,
                                  .turn = Turn::kCounterClockwise,
                                  .has_nine_slices = true,
                                  .image_formats = "png jpeg",
                                  .frame_name = indexed_name,
                                  .refuses = refuses_atlas_line};

extern constexpr Exporter kSpine{.name = "spine",
                                 .data = kAtlasText,
                                 .write = write_atlas_text<false>,
                                 .turn = Turn::kCounterClockwise,
                                 .has_nine_slices = true,
                                 .has_animations = false,
                                 .frame_name = bare_name,
                                 .refuses = refuses_atlas_line};

} // namespace snug::tool
