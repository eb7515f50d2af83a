// NAME.snugstate: where an incremental build left each sprite. It holds nothing of the machine, so it can be
// kept in version control.
#pragma once

#include "sheet/job.h"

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

fs::path state_path(const AtlasName &atlas);
// One state; or, from a file with a merge conflict, one for each side. None if the file is missing; also,
// with a notice, if it is damaged or of a later version.
std::vector<State> read_states(const fs::path &path, Notices &notices);
std::string print_state(const State &state);

} // namespace snug::tool
