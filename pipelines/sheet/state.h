// NAME.snugstate: where an incremental build left each sprite. It holds nothing of the machine, so it can be
// kept in version control.
#pragma once

#include "imaging/pixels.h"
#include "pipelines/pages/atlas_name.h"
#include "support/notice.h"

#include <map>

namespace snug::tool {

// In the units of Cells.
struct StoredSprite {
    Placement at;
    Size cell;
    uint64_t hash; // its region's
};

struct StoredPage {
    Size size;        // in pixels
    uint64_t content; // a hash of what it shows
    uint64_t file;    // and one of its bytes
};

struct StoredLayout {
    std::string rules; // a layout is kept only under the rules that made it
    std::vector<StoredPage> pages;
    std::map<std::string, StoredSprite> sprites;
};

using State = std::map<std::string, StoredLayout>; // by variant

// As StoredLayout has them.
std::string layout_rules(const PackOptions &page, int32_t mip_levels, Turn turn, bool dedupe);

std::string state_name(const AtlasName &atlas);
// One state; or, from a file with a merge conflict, one for each side. None if the file is missing; also,
// with a notice, if it is damaged or of a later version.
std::vector<State> read_states(const Reader &reader, const std::string &name, Notices &notices);
// Each state's layout of this variant, if it was made under these rules.
std::vector<const StoredLayout *> stored_layouts(std::span<const State> states, const std::string &variant,
                                                 const std::string &rules, Notices &notices);
std::string print_state(const State &state);

} // namespace snug::tool
