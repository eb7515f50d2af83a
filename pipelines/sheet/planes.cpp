#include "pipelines/sheet/planes.h"

#include "imaging/gpu/block_format.h"
#include "pipelines/sheet/companions.h"
#include "pipelines/sheet/format_limits.h"
#include "support/error.h"

#include <algorithm>

namespace snug::tool {
namespace {

Plane companion_plane(Encoding encoding, const std::string &suffix, size_t layer) {
    const Pixel neutral = neutral_fill(suffix);
    encoding.channels = Channels::kData;
    encoding.has_srgb_format = false;
    encoding.background.reset();
    return {encoding, false, suffix, layer, neutral};
}

} // namespace

std::vector<Plane> list_planes(const SheetSettings &settings, std::span<const SpriteSource> sources,
                               bool wants_preview) {
    Encoding encoding = page_encoding(settings);
    bool bleeds = encoding.channels == Channels::kBled;
    const auto keeps_colour = [](const SpriteSource &source) { return source.settings->keeps_colour; };
    if (encoding.channels != Channels::kPremultiplied && std::ranges::any_of(sources, keeps_colour)) {
        if (encoding.blocks && !encoding.has_full_alpha() && !encoding.background)
            throw UsageError("--keep-color: {} has no colour under alpha 0; give --compress bc3",
                             encoding.blocks->name);
        // The encoder cannot tell which clear pixels are free, so the other sprites are bled here.
        bleeds |= encoding.is_lossy();
        encoding.channels = Channels::kKeptColour;
    }
    std::vector<Plane> planes{{encoding, bleeds}};
    for (const std::string &suffix : settings.companions)
        planes.push_back(companion_plane(encoding, suffix, planes.size()));
    if (wants_preview && encoding.blocks)
        planes.push_back({.encoding = {.background = encoding.background}, .is_preview = true});
    return planes;
}

} // namespace snug::tool
