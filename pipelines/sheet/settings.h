// All that decides what an atlas's files hold, beside the images.
#pragma once

#include "pipelines/settings/packing.h"
#include "pipelines/sheet/exporters/exporter.h"
#include "pipelines/sheet/page_settings.h"

namespace snug::tool {

// What may differ from file to file.
struct SpriteSettings {
    bool trim = true;
    int32_t alpha_threshold = 0; // margins no more opaque than this are trimmed
    int32_t extrude = 0;
    bool keeps_colour = false; // under alpha 0
    bool rotate = false;
    bool animations = true;
    std::optional<Pivot> pivot;
    bool pivot_is_in_pixels = false;
    bool reads_nine_patch = true;
    std::optional<Insets> nine_slice, nine_slice_padding;
    std::optional<std::string> extension; // of the frames' names, in place of the file's
    std::optional<Size> grid;             // the size of a cell, if the file is a sheet to cut up
    int32_t grid_gap = 0;
    int32_t grid_border = 0;
};

// Settings for the images that match.
struct SpriteRule {
    Values patterns;
    std::vector<std::pair<std::string, Values>> settings; // of sprite_settings
};

// One that the project file spells out.
struct ListedAnimation {
    std::string place; // "FILE:LINE"
    std::string name;
    Values frames; // sprites' names
    Timing timing;
};

struct SheetSettings {
    Values include, exclude;
    SpriteSettings sprites;        // but for `rotate`, which is among the packing settings
    std::vector<SpriteRule> rules; // later ones win
    std::vector<ListedAnimation> animations;

    const Exporter *format = exporters().front();
    std::string template_file; // a format of the user's own, in place of `format`; may be empty
    PageSettings pages;
    Values companions; // their suffixes
    PackSettings packing = PackSettings::for_textures();
    bool tiles = false;       // a fixed grid, in place of packing
    int32_t tile_columns = 0; // any other number implies `tiles`
    bool dedupe = true;
    std::vector<double> scales; // empty: those that the format needs
    double source_scale = 1;
    ScaleFilter scale_filter = ScaleFilter::kSmooth;
    std::string report; // the name of a page of HTML that shows the atlas; may be empty
};

void add_sheet_settings(SettingTable &table, SheetSettings &settings);
// What a rule may set.
SettingTable sprite_settings(SpriteSettings &settings);
SettingTable animation_settings(ListedAnimation &animation);
// Gives a single duration to every frame. Returns the fault if another count does not fit.
[[nodiscard]] std::string spread_durations(ListedAnimation &animation);
// Of the rules and the listed animations, which are no rows of the table.
uint64_t hash_of_lists(const SheetSettings &settings);

} // namespace snug::tool
