#pragma once

#include "sheet/atlas.h"
#include "sheet/load.h"
#include "sheet/output_names.h"

namespace snug::tool {

// One PNG file per page.
std::vector<OutputFile> compose_pages(const Sprites &sprites, const Layout &layout, const OutputNames &names,
                                      const Workers &workers);

} // namespace snug::tool
