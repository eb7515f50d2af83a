// A format turns a finished atlas into the data files that one kind of engine loads, and declares what that
// engine supports.
#pragma once

#include "image/pixels.h"
#include "pages/write.h"
#include "sheet/atlas.h"
#include "sheet/formats/naming.h"

#include <array>

namespace snug::tool {

struct Format {
    std::string_view name; // for --format
    DataFiles data;
    // Paths are relative to the atlas's folder.
    std::vector<OutputFile> (*write)(const Atlas &atlas);

    Turn turn = Turn::kNone; // of a rotated sprite's pixels
    bool trims = true;
    bool has_several_pages = true;
    bool has_pivots = false;
    bool has_nine_slices = false;
    bool keeps_animations_on_one_page = false;
    bool sorts_frames_as_text = false;
    bool takes_premultiplied = true;
    bool takes_webp = true;
    bool needs_double_scale = false;

    // Two sprites must not get the same.
    std::string (*frame_name)(const SpriteName &sprite) = whole_name;
    // Words that follow "cannot hold a name"; or null.
    const char *(*refuses)(std::string_view name, bool is_nine_slice) = refuses_nothing;
    // For a format whose data is a folder with one file per sprite: those files in it that a build wrote.
    std::vector<fs::path> (*find_sprite_files)(const fs::path &folder) = nullptr;
};

extern const Format kJsonHash, kJsonArray, kPixi, kPhaser, kLibgdx, kSpine, kCocos, kStarling, kGodot,
    kMapLibre, kCss, kCHeader;

// The default comes first.
inline constexpr std::array kFormats{&kJsonHash, &kJsonArray, &kPixi,  &kPhaser,   &kLibgdx, &kSpine,
                                     &kCocos,    &kStarling,  &kGodot, &kMapLibre, &kCss,    &kCHeader};

// One file per page, from a function of the page.
template <class Print> std::vector<OutputFile> for_each_page(const Atlas &atlas, Print print) {
    std::vector<OutputFile> files;
    for (const AtlasPage &page : atlas.pages) files.push_back({page.data_name, print(page)});
    return files;
}

} // namespace snug::tool
