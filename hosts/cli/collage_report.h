#pragma once

#include "pipelines/collage/collage.h"

namespace snug::tool {

void print_collage_json(std::FILE *out, const CollageSettings &settings, const Collage &collage);

// Lines for a person: the photos that lost much, if any, and a summary.
std::string describe_collage(const CollageSettings &settings, const Collage &collage);

} // namespace snug::tool
