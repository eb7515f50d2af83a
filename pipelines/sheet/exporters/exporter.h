// An exporter turns a finished atlas into the data files that one kind of engine loads, and declares what
// that engine supports. To add one, define it in a file of its own, and give it a row in exporters.cpp.
#pragma once

#include "imaging/pixels.h"
#include "pipelines/pages/output_names.h"
#include "pipelines/sheet/atlas.h"
#include "pipelines/sheet/exporters/naming.h"
#include "support/notice.h"

namespace snug::tool {

class UserTemplate;

struct DataText {
    std::string name; // its path below the atlas's folder
    std::string text;
    std::vector<DescribedPage> pages{};
};

struct Exporter {
    std::string_view name; // for --format
    DataFiles data;
    std::vector<DataText> (*write)(const Atlas &atlas, Notices &notices);

    Turn turn = Turn::kNone; // of a rotated sprite's pixels
    bool trims = true;
    bool has_several_pages = true;
    bool has_pivots = false;
    bool has_nine_slices = false;
    bool has_several_stretches = false; // along one side of a nine-slice
    bool has_animations = true;
    bool has_durations = true;
    bool keeps_animations_on_one_page = false;
    bool sorts_frames_as_text = false;
    bool takes_premultiplied = true;
    std::string_view image_formats{}; // the encoders' names, between spaces; empty: any
    std::string_view block_formats{}; // likewise, of a GPU texture
    bool needs_linear_dds = false;    // it would draw one with an sRGB format too dark
    bool needs_double_scale = false;
    bool needs_tiles = false;
    bool needs_equal_pages = false;
    std::string_view project_file{}; // marks the game's root, if the data files hold paths from there
    const UserTemplate *user_template = nullptr; // then this writes the files, and `write` is null

    // Two sprites must not get the same.
    std::string (*frame_name)(const SpriteName &sprite) = whole_name;
    // Words that follow "cannot hold a name"; or null.
    const char *(*refuses)(std::string_view name, bool is_nine_slice) = refuses_nothing;
};

// The default comes first.
std::span<const Exporter *const> exporters();

// With its companions.
inline void list_in_seal(const AtlasPage &page, DataText &file) {
    file.pages.push_back({page.image_name, page.pixel_hash});
    for (const CompanionPage &companion : page.companions)
        file.pages.push_back({companion.image_name, companion.pixel_hash});
}

// One file per page, from a function of the page.
template <class Print> std::vector<DataText> for_each_page(const Atlas &atlas, Print print) {
    std::vector<DataText> files;
    for (const AtlasPage &page : atlas.pages)
        list_in_seal(page, files.emplace_back(DataText{page.data_name, print(page)}));
    return files;
}

inline std::vector<DataText> for_all_pages(const Atlas &atlas, std::string text) {
    std::vector<DataText> files(1);
    files[0] = {atlas.data_name, std::move(text)};
    for (const AtlasPage &page : atlas.pages) list_in_seal(page, files[0]);
    return files;
}

} // namespace snug::tool
