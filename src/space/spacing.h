#pragma once

#include "base/geometry.h"
#include "base/integer.h"

#include <algorithm>

namespace snug::detail {

// Turns pixels into room. An item's room has its padding on the right and below, so a texture has one padding
// more room than pixels.
struct Spacing {
    int32_t padding, alignment;

    bool is_valid() const { return padding >= 0 && padding <= 1024 && alignment >= 1 && alignment <= 1024; }

    // For sides from 0 to SNUG_MAX_TEXTURE_SIDE.
    Size room_for(Size item) const {
        const Size padded{std::max(item.w, 1) + padding, std::max(item.h, 1) + padding};
        if (alignment == 1) return padded;
        return {ceil_div(padded.w, alignment) * alignment, ceil_div(padded.h, alignment) * alignment};
    }
    Size room_in(Size texture) const {
        return {(texture.w + padding) / alignment * alignment, (texture.h + padding) / alignment * alignment};
    }
};

inline bool is_item_size(Size size) {
    return uint32_t(size.w) <= SNUG_MAX_TEXTURE_SIDE && uint32_t(size.h) <= SNUG_MAX_TEXTURE_SIDE;
}
inline bool is_texture_size(Size size) { return is_item_size(size) && size.w > 0 && size.h > 0; }

} // namespace snug::detail
