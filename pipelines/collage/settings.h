#pragma once

#include "imaging/image.h"
#include "pipelines/collage/paper.h"
#include "pipelines/settings/table.h"
#include "support/notice.h"

#include <snugpack/mosaic.hpp>

namespace snug::tool {

enum class CollageFormat { kJpeg, kPng };

enum class CollageOrder { kLoose, kGiven, kDate };
enum class CollageMargin { kBlur, kPlain };

struct CollageSettings {
    MosaicOptions layout{.threads = 0}; // but for what `mosaic_options` derives from the fields below
    double max_crop_percent = 10;
    CollageOrder order = CollageOrder::kLoose;
    std::optional<Paper> paper{}; // in place of the layout's size
    bool is_landscape = false;
    int32_t dpi = 0;                   // 0: not given
    std::vector<Rect> monitors{};      // from the page's corner; likewise in place of that size
    std::optional<Pixel> background{}; // opaque, or fully transparent
    std::optional<CollageMargin> margin{};
    CollageFormat format = CollageFormat::kJpeg;
    int32_t quality = 90;
    bool writes_pdf = false;
    bool decodes_fully = false;

    Size page_size() const;
    // Nothing if the pages have no size on paper.
    std::optional<Paper> paper_size() const;
    // The dots per inch that the pages state, or 0.
    int32_t resolution() const;
    // The monitors, or else the whole page.
    std::vector<Rect> screens() const;
    Pixel background_colour() const { return background.value_or(Pixel{0, 0, 0, 255}); }
    bool blurs_margin() const;
    MosaicOptions mosaic_options() const;
};

void add_collage_settings(SettingTable &table, CollageSettings &settings);
// Throws a UsageError for settings that contradict each other. `table` is the one that has set them.
void check_collage_settings(const SettingTable &table, const CollageSettings &settings, Notices &notices);

} // namespace snug::tool
