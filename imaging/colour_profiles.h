// ICC profiles for the files that describe their colours by a few numbers. A profile is empty if the numbers
// mean sRGB, or make no sense.
#pragma once

#include <optional>
#include <string>

namespace snug::tool {

struct Chromaticity {
    double x, y;
};

struct Primaries {
    Chromaticity white, red, green, blue;
};

// From a PNG's gAMA and cHRM. A sample is the light to the power of `gamma`. What is not given is as in sRGB.
std::string profile_for_gamma(std::optional<double> gamma, const std::optional<Primaries> &primaries);

// From the numbers of ITU-T H.273, as in HEIF's nclx and PNG's cICP. HDR is tone mapped.
std::string profile_for_code_points(int primaries, int transfer);

} // namespace snug::tool
