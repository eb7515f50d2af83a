// What an atlas holds, whichever format described it.
#pragma once

#include "pipelines/unpack/mesh.h"

#include <array>
#include <optional>
#include <string>

namespace snug::tool::unpack {

constexpr size_t kMaxFrames = 1'000'000;

// As fractions of the source's size, from the top left.
using Pivot = std::array<double, 2>;
// From the left, the top, the right and the bottom.
using Insets = std::array<int32_t, 4>;

struct Frame {
    std::string name;
    Rect kept{};   // the part of the source that the page holds, upright
    Size source{}; // before trimming
    int32_t x = 0; // of that part on the page
    int32_t y = 0;
    int turns_right = 0;                // quarter turns clockwise that it was stored with, 0 to 3
    std::shared_ptr<const Mesh> mesh{}; // null if it has the whole region; aliases share it
    std::optional<Pivot> pivot{};
    std::optional<Insets> borders{}, padding{}; // of a nine-slice
    bool has_grown = false;                     // to hold pixels that lie outside its stated size

    // What it covers on the page.
    Rect region() const {
        return turns_right % 2 == 0 ? Rect{x, y, kept.w, kept.h} : Rect{x, y, kept.h, kept.w};
    }
};

struct Page {
    std::string image;        // as the data file names it; may be empty
    std::optional<Size> size; // likewise
    bool premultiplied = false;
    std::vector<Frame> frames;
};

struct AnimationFrame {
    std::string name;
    size_t repeat = 0;    // how many earlier frames of its data file have this name
    int32_t duration = 0; // in milliseconds; 0 if none is given
};

struct Animation {
    std::string name;
    std::vector<AnimationFrame> frames;
    int32_t plays = 0; // 0: for ever
};

// What it takes to build the atlas again, beside its frames.
struct Recipe {
    std::string_view format; // for `sheet`
    double scale = 1;
    bool has_numbered_animations = false; // that the sprites' names will tell
    std::vector<Animation> animations{};  // all others
    std::vector<std::string> losses{};    // what no project file can say
};

// Of one data file.
struct Contents {
    std::vector<Page> pages;
    std::vector<std::string> related_files; // that describe further pages
    Recipe recipe;
};

} // namespace snug::tool::unpack
