#pragma once

#include "sheet/load.h"

namespace snug::tool {

struct Animation {
    std::string name;
    std::vector<size_t> sprites; // by rising number
};

// Two or more sprites whose names differ only in their frame numbers. `fallback` names one of bare numbers.
std::vector<Animation> find_animations(const std::vector<Sprite> &sprites, const std::string &fallback);

} // namespace snug::tool
