// An exporter declares what its engine supports. What is asked beyond that is dropped, with a notice.
#pragma once

#include "pipelines/sheet/animations.h"

namespace snug::tool {

Encoding page_encoding(const SheetSettings &settings);

SheetSettings within_format_limits(SheetSettings settings, Notices &notices);
void note_what_format_drops(const Exporter &format, const std::vector<Sprite> &sprites,
                            const std::vector<Animation> &animations, Notices &notices);

// Of the regions whose pixels are at hand, which are those that will be encoded.
void note_lost_alpha(const Encoding &encoding, const Sprites &sprites, Notices &notices);

} // namespace snug::tool
