#include "pipelines/sheet/page_settings.h"

#include "imaging/gpu/block_format.h"
#include "pipelines/settings/colour.h"
#include "support/error.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace snug::tool {
namespace {

bool takes_palette(const Encoder &encoder) { return encoder.takes_palette; }
bool takes_quality(const Encoder &encoder) { return encoder.usual_quality.has_value(); }
bool holds_blocks(const Encoder &encoder) { return !encoder.usual_blocks.empty(); }

Values names_of_takers(bool (*takes)(const Encoder &)) {
    Values names;
    for (const Encoder *encoder : encoders())
        if (takes(*encoder)) names.emplace_back(encoder->name);
    return names;
}

void refuse_idle_settings(const PageSettings &settings) {
    const auto refuse_unless = [&](bool (*takes)(const Encoder &), bool is_given, std::string_view flag) {
        if (is_given && !takes(*settings.encoder))
            throw UsageError("--{} does not apply to {} pages; give --image-format {}", flag,
                             settings.encoder->title, fmt::join(names_of_takers(takes), " or "));
    };
    refuse_unless(takes_palette, settings.colors > 0, "colors");
    refuse_unless(takes_quality, settings.quality > 0, "quality");
    refuse_unless(holds_blocks, settings.blocks != nullptr, "compress");
    refuse_unless(holds_blocks, settings.colour_space != GpuColourSpace::kAuto, "color-space");
    if (settings.dither && settings.colors == 0)
        throw UsageError("--dither needs a palette; give --colors 256");
}

const BlockFormat *blocks_for(const PageSettings &settings) {
    const std::string_view name = settings.blocks ? settings.blocks->name : settings.encoder->usual_blocks;
    if (name.empty()) return nullptr;
    const BlockFormat *format = *std::ranges::find(block_formats(), name, &BlockFormat::name);
    if (!format->make_compressor)
        throw UsageError(
            "this build of snugpack lacks libastcenc, which {} needs; give --compress bc3, or use "
            "the native command on Linux",
            name);
    return format;
}

} // namespace

void add_page_settings(SettingTable &table, PageSettings &settings) {
    constexpr int32_t kMaxMipLevels = 8;
    table.start_group("Encoding");
    table.add_choice("image-format", settings.encoder, encoders(), "Of the pages");
    table.add_number("colors", settings.colors, 2, 256, "A PNG with a palette of at most so many colours")
        .only_with("image-format", names_of_takers(takes_palette));
    table.add_switch("dither", settings.dither, "Hide the palette's bands with noise")
        .only_with("image-format", names_of_takers(takes_palette));
    table
        .add_number("quality", settings.quality, 1, 100,
                    "Of JPEG, which has 90 otherwise; it makes WebP lossy")
        .only_with("image-format", names_of_takers(takes_quality));
    table
        .add_choice("compress", settings.blocks, block_formats(),
                    "Otherwise ktx2 has astc-4x4, and dds has bc3")
        .only_with("image-format", names_of_takers(holds_blocks));
    table
        .add_choice("color-space", settings.colour_space, {"auto", "srgb", "linear"},
                    "With srgb, a GPU turns ktx2 and dds texels into linear light")
        .only_with("image-format", names_of_takers(holds_blocks));
    Pixel &colour = settings.background;
    table.add({"background", ValueType::kText, "COLOUR",
               "Put behind the sprites: black, white, or such as 1a2b3c",
               [&colour](const Values &values) { colour = parse_colour(values[0]); },
               [&colour] { return colour.a == 0 ? "" : print_colour(colour); }});
    table.add_switch("bleed", settings.bleed, "Spread colour under transparency, against dark fringes");
    table.add_switch("premultiply", settings.premultiply, "Multiply colour by alpha").excludes({"bleed"});
    table.add_number("mip-levels", settings.mip_levels, 0, kMaxMipLevels,
                     "Keep sprites apart in so many halvings; ktx2 and dds also store mipmaps");
}

Encoding encoding_for(const PageSettings &settings, bool needs_linear_dds) {
    refuse_idle_settings(settings);
    Encoding encoding{settings.encoder, settings.colors, settings.dither,
                      settings.quality > 0 ? settings.quality : settings.encoder->usual_quality.value_or(0),
                      blocks_for(settings)};
    if (settings.background.a != 0) encoding.background = settings.background;
    // An opaque page is the same either way.
    if (settings.premultiply && !encoding.background)
        encoding.channels = Channels::kPremultiplied;
    else if (settings.bleed || encoding.blocks)
        encoding.channels = Channels::kBled;
    if (!encoding.blocks) return encoding;
    encoding.has_mipmaps = settings.mip_levels > 0;
    encoding.has_srgb_format = settings.colour_space == GpuColourSpace::kAuto
                                   ? !needs_linear_dds || settings.encoder->name != "dds"
                                   : settings.colour_space == GpuColourSpace::kSrgb;
    return encoding;
}

} // namespace snug::tool
