#pragma once

#include "pipelines/collage/collage.h"

namespace snug::tool {

void print_collage_json(std::FILE *out, const CollageSettings &settings, const Collage &collage);

} // namespace snug::tool
