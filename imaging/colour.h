// Colour management. A profile is ICC data; one that is empty, damaged or for other channels is ignored.
#pragma once

#include "imaging/image.h"

#include <string_view>

namespace snug::tool {

// For RGB and grey profiles. Alpha stays as it is.
void convert_to_srgb(Image &image, std::string_view profile);

// The four channels hold CMYK and become opaque RGB. Adobe's programs store 0 for full ink.
void inks_to_srgb(Image &image, bool is_inverted, std::string_view profile);

} // namespace snug::tool
