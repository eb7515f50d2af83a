// How an atlas's pages are to be stored.
#pragma once

#include "imaging/encoders.h"
#include "pipelines/settings/table.h"

namespace snug::tool {

enum class GpuColourSpace { kAuto, kSrgb, kLinear };

struct PageSettings {
    const Encoder *encoder = encoders().front();
    int32_t colors = 0;
    bool dither = false;
    int32_t quality = 0;
    const BlockFormat *blocks = nullptr;
    GpuColourSpace colour_space = GpuColourSpace::kAuto;
    Pixel background{};
    bool bleed = false;
    bool premultiply = false;
    int32_t mip_levels = 0;
};

void add_page_settings(SettingTable &table, PageSettings &settings);

// With the encoder's defaults. `needs_linear_dds` is the exporter's. Throws a UsageError for a setting that
// the encoder has no use for.
Encoding encoding_for(const PageSettings &settings, bool needs_linear_dds);

} // namespace snug::tool
