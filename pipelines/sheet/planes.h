// A plane is one picture of a layout: the sprites' colours, or one kind of their companions. Each has pages
// of its own.
#pragma once

#include "pipelines/sheet/select.h"

namespace snug::tool {

struct Plane {
    Encoding encoding;
    bool bleeds = false;
    std::string suffix{}; // a companion's
    size_t layer = 0;     // of the regions' pixels
    Pixel blank{};
    bool is_preview = false; // the colours as a PNG, for a viewer that cannot show a GPU texture
};

// The colours come first, and a preview last.
std::vector<Plane> list_planes(const SheetSettings &settings, std::span<const SpriteSource> sources,
                               bool wants_preview);

} // namespace snug::tool
