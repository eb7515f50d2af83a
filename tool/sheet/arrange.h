#pragma once

#include "pages/output_names.h"
#include "sheet/atlas.h"
#include "sheet/load.h"

namespace snug::tool {

// One placement per region. Throws if any is left out, since a partial atlas would fail only in the game.
Layout arrange(const Sprites &sprites, const PackOptions &packing, ProgressBar &progress);

Atlas describe_atlas(const Sprites &sprites, const Layout &layout, const OutputNames &names);

} // namespace snug::tool
