// A fixed grid, in place of the packer's search. A tile's number follows from the names alone, since a map
// stores that number.
#pragma once

#include "pipelines/sheet/arrange.h"

namespace snug::tool {

// Each sprite must be untrimmed and have a region of its own. One that is smaller than the tiles loses its
// extrusion, which would lie inside its tile. With 0 `columns`, the grid is about square.
Arrangement arrange_tiles(Sprites &sprites, int32_t columns, const Cells &cells, const Exporter &format,
                          Notices &notices);

} // namespace snug::tool
