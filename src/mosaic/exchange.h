#pragma once

#include "mosaic/panel.h"

namespace snug::detail::mosaic {

// Trades photos between annealed panels, and searches on, while some of them fit badly. Pages may also hand
// photos over, as long as each keeps from half to one and a half times `per_page`. The job's order
// is kept if it asks for that.
void exchange_photos(std::span<Panel> panels, size_t per_page, Random &random);

} // namespace snug::detail::mosaic
