// What a person should know of a finished collage.
#pragma once

#include "pipelines/collage/collage.h"

namespace snug::tool {

// Of photos that would print soft, that lost much, or that have no date to be ordered by.
Notices advise_on(std::span<const CollagePage> pages, const CollageSettings &settings);

// Such as "12 photos on 1 page of 1920x1080, 100.00% covered".
std::string summarise_collage(const Collage &collage, const CollageSettings &settings);

} // namespace snug::tool
