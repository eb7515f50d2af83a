// What an atlas holds, whichever format described it.
#pragma once

#include "support/files.h"
#include "unpack/mesh.h"

namespace snug::tool::unpack {

constexpr size_t kMostFrames = 1'000'000;

struct Frame {
    std::string name;
    Rect kept{};   // the part of the source that the page holds, upright
    Size source{}; // before trimming
    int32_t x = 0; // of that part on the page
    int32_t y = 0;
    int turns_right = 0;                // quarter turns clockwise that it was stored with, 0 to 3
    std::shared_ptr<const Mesh> mesh{}; // null if it has the whole region; aliases share it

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

// Of one data file.
struct Contents {
    std::vector<Page> pages;
    std::vector<std::string> related_files; // that describe further pages
};

} // namespace snug::tool::unpack
