#pragma once

#include "space/box.h"

#include <span>

namespace snug::detail {

struct Grid {
    Size size; // of each layer
    int32_t layers;
    int32_t alignment; // of which all sides are multiples
};

enum class Slack : uint8_t {
    kInOnePiece, // below the items
    kAnywhere,   // which fits more
};

// Moves the boxes to the places that snug_pack gives them. SNUG_ERROR_NO_ROOM if they do not all fit.
snug_status lay_out_afresh(std::span<Place> places, Grid grid, snug_effort effort, Slack slack,
                           const snug_allocator &allocator);

} // namespace snug::detail
