// What an artist's file says of its frames, beside their pixels.
#pragma once

#include "imaging/image.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace snug::tool {

// Some of a file's frames, in the order in which they play.
struct Clip {
    std::string name;
    std::vector<size_t> frames;
    int32_t plays = 0; // 0: for ever
};

// A slice from one frame on. All is measured from the canvas's top left.
struct SliceKey {
    struct Point {
        int64_t x, y;
    };

    size_t frame;
    std::optional<Rect> bounds{}; // within the canvas; nothing while the slice is hidden
    std::optional<Rect> centre{}; // of a nine-slice; within the bounds
    std::optional<Point> pivot{};
};

// A named part of the canvas.
struct Slice {
    std::string name;
    std::vector<SliceKey> keys; // by frame

    // Null before its first key, and while it is hidden.
    const SliceKey *key_at(size_t frame) const {
        const auto next = std::ranges::upper_bound(keys, frame, {}, &SliceKey::frame);
        return next != keys.begin() && next[-1].bounds ? &next[-1] : nullptr;
    }
};

struct Annotations {
    std::vector<Clip> clips{};
    std::vector<Slice> slices{};
    std::string omission{}; // what the file asks for that its pixels lack, if anything
};

} // namespace snug::tool
