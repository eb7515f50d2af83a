// A finished atlas at one scale, as a format's writer sees it.
#pragma once

#include <snugpack/pack.hpp>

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
};

struct Frame {
    std::string name;        // as the format knows it
    std::string sprite_name; // its path below the folder given
    int32_t x, y;            // on its page
    bool rotated;            // in the format's direction
    Size source_size;
    Rect kept; // the part of the source that the page holds
    std::optional<Pivot> pivot;
    std::optional<NineSlice> nine_slice;
    bool may_be_animated;

    bool is_trimmed() const { return kept.w != source_size.w || kept.h != source_size.h; }
    Size size_on_page() const { return rotated ? Size{kept.h, kept.w} : Size{kept.w, kept.h}; }
};

struct FrameSequence {
    std::string name;
    std::vector<std::string> frames;
};

struct AtlasPage {
    std::string image_name;
    std::string data_name; // of the file that describes it
    Size size;
    std::string image; // the file's bytes
    std::vector<Frame> frames{};
    std::vector<FrameSequence> animations{}; // that lie wholly on this page
};

struct Atlas {
    std::string name; // with its variant, such as "hud@2x"
    double scale;
    bool is_premultiplied;
    bool is_pixel_art;
    bool has_mipmaps;
    std::vector<AtlasPage> pages{};
};

} // namespace snug::tool
