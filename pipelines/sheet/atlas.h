// A finished atlas at one scale, as an exporter sees it.
#pragma once

#include "imaging/image.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace snug::tool {

// As fractions of the untrimmed size, from the top left.
struct Pivot {
    double x, y;
};

// Each is a distance from its own edge.
struct Insets {
    int32_t left, top, right, bottom;
};

struct NineSlice {
    Insets borders;                // around the part that stretches
    std::optional<Insets> padding; // around the room for content
    // Where a fixed part begins and ends between those that stretch, from the left and from the top.
    std::vector<int32_t> inner_x{}, inner_y{};
};

struct Frame {
    std::string name;        // as the format knows it
    std::string sprite_name; // its path below the folder given
    int32_t x, y;            // on its page
    bool rotated;            // in the format's direction
    Size source_size;
    Rect kept; // the part of the source that the page holds
    std::optional<Pivot> pivot;
    std::shared_ptr<const NineSlice> nine_slice;
    bool may_be_animated;
    int32_t duration; // in milliseconds, if it is a frame of an animated file; else 0
    size_t tile = 0;  // its number, if the atlas has tiles

    bool is_trimmed() const { return kept.w != source_size.w || kept.h != source_size.h; }
    Size size_on_page() const { return rotated ? Size{kept.h, kept.w} : Size{kept.w, kept.h}; }
};

struct FrameIndex {
    size_t page, frame;
};

struct Timing {
    std::vector<int32_t> durations; // of each frame, in milliseconds; empty if nothing gives them
    int32_t plays = 0;              // 0: for ever
};

struct AtlasAnimation {
    std::string name;
    std::vector<FrameIndex> frames;
    Timing timing;
    bool shares_prefix; // the frames' own names say that they belong together, and in which order
    bool is_of_numbered_files = false; // nothing but their names says that it is one

    int32_t duration_of(size_t frame) const {
        return timing.durations.empty() ? kUsualFrameDuration : timing.durations[frame];
    }
    int32_t shortest_duration() const {
        return timing.durations.empty() ? kUsualFrameDuration
                                        : std::max(std::ranges::min(timing.durations), 1);
    }
};

// A further picture with the layout of a page, such as its normal map.
struct CompanionPage {
    std::string suffix; // such as "_n"
    std::string image_name;
    uint64_t pixel_hash;
    bool is_normal_map;
    std::string image{}; // the file's bytes
};

struct AtlasPage {
    std::string image_name;
    std::string data_name; // of the file that describes it
    Size size;
    std::string image; // the file's bytes
    uint64_t pixel_hash;
    std::vector<Frame> frames{};
    std::vector<size_t> animations{}; // those of the atlas that lie wholly on this page
    std::vector<CompanionPage> companions{};
    std::string preview{}; // a PNG of it, if it is a GPU texture and one was asked for

    // Null if it has none.
    const CompanionPage *normal_map() const {
        for (const CompanionPage &companion : companions)
            if (companion.is_normal_map) return &companion;
        return nullptr;
    }
};

// Equal cells, numbered row by row through all pages. Lengths are in pixels, and take in the extrusion.
struct TileGrid {
    Size size;      // of a tile
    Size spacing;   // between two tiles
    int32_t margin; // from a page's left and top edges to its first tile
    int32_t columns, count;
};

struct Atlas {
    std::string name;            // such as "hud"
    std::string variant;         // such as "@2x", or empty
    std::string data_name;       // of a file that describes all pages
    std::string_view media_type; // of the pages
    double scale;
    bool is_premultiplied;
    bool is_pixel_art;
    bool has_mipmaps;
    double waste = 0; // the share of the pages that no sprite takes
    std::vector<AtlasPage> pages{};
    std::vector<AtlasAnimation> animations{};
    std::optional<TileGrid> tiles{};
    std::string folder_in_project{}; // with its slash, or empty: the way from the game's root to these files

    const Frame &frame(FrameIndex at) const { return pages[at.page].frames[at.frame]; }
};

} // namespace snug::tool
