// The little that we read of a HEIF file ourselves (ISO/IEC 14496-12 and 23008-12). libheif 1.15 cannot crop,
// turn or mirror a picture of more than 8 bits, and finds a file that is cut short only by decoding it.
#pragma once

#include "imaging/orientation.h"

#include <optional>
#include <string>
#include <vector>

namespace snug::tool {

enum class HeifBrand { kNone, kHeic, kAvif };
HeifBrand heif_brand(std::string_view start);

enum class HeifEnd { kWhole, kCutShort, kUnknown };
HeifEnd heif_end(std::string_view file);

struct HeifTransform {
    std::string type, body; // of a clap, irot or imir box
};

struct HeifProperties {
    std::vector<HeifTransform> transforms; // in their order
    bool is_grey = false;
};

// Those of the primary picture. It changes the file so that neither that picture nor its alpha has a
// transform.
HeifProperties take_heif_properties(std::string &file);

// What is shown of a stored picture: first cropped, and then turned.
struct HeifView {
    Rect crop{};
    Orientation orientation{};
};

// Nothing if a transform is damaged, or leaves no pixels.
std::optional<HeifView> heif_view(Size stored, std::span<const HeifTransform> transforms);

} // namespace snug::tool
