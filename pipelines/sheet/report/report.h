#pragma once

#include "imaging/pixels.h"
#include "pipelines/sheet/atlas.h"

namespace snug::tool {

// One page of HTML that holds the atlas's images and needs no other file. `turn` is the format's.
std::string print_report(const Atlas &atlas, Turn turn);

// Whether print_report made this text.
bool is_report(std::string_view text);

} // namespace snug::tool
