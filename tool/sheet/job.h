// All that decides what an atlas's files hold.
#pragma once

#include "pages/output_names.h"
#include "sheet/atlas.h"
#include "support/notice.h"

#include <functional>

namespace snug::tool {

struct Format;

// What may differ from file to file.
struct SpriteSettings {
    bool trim = true;
    int32_t alpha_threshold = 0; // margins no more opaque than this are trimmed
    int32_t extrude = 0;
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

struct SpriteRule {
    std::vector<std::string> patterns;
    std::function<void(SpriteSettings &)> apply;
};

// One that the project file spells out.
struct ListedAnimation {
    std::string place; // "FILE:LINE"
    std::string name;
    std::vector<std::string> frames; // sprites' names
    Timing timing;
};

enum class ScaleFilter { kSmooth, kNearest };

struct SheetJob {
    std::vector<fs::path> inputs;
    std::vector<std::string> include, exclude;
    SpriteSettings sprites;
    std::vector<SpriteRule> rules; // later ones win
    std::vector<ListedAnimation> animations;

    fs::path output; // DIR/NAME
    const Format *format = nullptr;
    ImageType image_type = ImageType::kPng;
    PackOptions packing;
    bool dedupe = true;
    bool bleed = false;
    bool premultiply = false;
    int32_t mip_levels = 0;
    std::vector<double> scales; // empty: those that the format needs
    double source_scale = 1;
    ScaleFilter scale_filter = ScaleFilter::kSmooth;

    bool incremental = false;
    bool strict = false;
    fs::path report, depfile, depfile_target; // each may be empty
    fs::path project_file;                    // likewise
    std::string settings_text;                // differs between any two jobs that differ
};

} // namespace snug::tool
