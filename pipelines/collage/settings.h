#pragma once

#include "imaging/image.h"
#include "pipelines/settings/table.h"
#include "support/notice.h"

#include <snugpack/mosaic.hpp>

namespace snug::tool {

enum class CollageFormat { kJpeg, kPng };

struct CollageSettings {
    MosaicOptions layout{.threads = 0}; // but for the largest crop
    double max_crop_percent = 100;
    Pixel background{0, 0, 0, 255}; // opaque, or fully transparent
    CollageFormat format = CollageFormat::kJpeg;
    int32_t quality = 90;
    bool decodes_fully = false;

    Size page_size() const { return {layout.width, layout.height}; }
    MosaicOptions mosaic_options() const;
};

void add_collage_settings(SettingTable &table, CollageSettings &settings);
// Throws a UsageError for settings that contradict each other. `table` is the one that has set them.
void check_collage_settings(const SettingTable &table, const CollageSettings &settings, Notices &notices);

} // namespace snug::tool
