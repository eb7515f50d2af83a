// What a libGDX atlas calls its regions.
#pragma once

#include "pipelines/sheet/atlas.h"
#include "support/notice.h"

#include <map>

namespace snug::tool {

struct IndexedName {
    std::string_view name;
    std::optional<int32_t> index;
};

// walk_3 is "walk" with index 3.
IndexedName split_index(std::string_view name);

// One of the names that a frame goes by.
struct RegionName {
    std::string name;
    std::optional<int32_t> index{};
    int32_t duration = 0;
};

using RegionNames = std::map<const Frame *, std::vector<RegionName>>; // a frame's own comes first

// An animation is the regions of one name, by their indexes. Frames that are named otherwise, as run1 and
// run2 are, keep their names and get a second region.
RegionNames name_regions(const Atlas &atlas, bool has_indexes, Notices &notices);

} // namespace snug::tool
