#include "pipelines/collage/settings.h"

#include "imaging/jpeg_write.h"
#include "pipelines/settings/colour.h"
#include "pipelines/settings/packing.h"
#include "pipelines/settings/values.h"
#include "support/error.h"

namespace snug::tool {
namespace {

void add_layout_settings(SettingTable &table, CollageSettings &settings) {
    MosaicOptions &layout = settings.layout;
    table.start_group("Layout");
    const auto set_size = [&layout](const Values &values) {
        const Size size = parse_size(values[0]);
        layout.width = size.w;
        layout.height = size.h;
    };
    const auto size = [&settings] { return print_size(settings.page_size()); };
    table.add({"size", ValueType::kSize, "WxH|N", "Of each page", set_size, size}).by_default(size());
    table.add_choice("fit", layout.fit, {"crop", "scale", "none"},
                     "Cover the page, keep photos whole, or keep their size");
    table
        .add_number("per-page", layout.per_page, 1, SNUG_MAX_ITEMS,
                    "About this many photos a page; with none, at most")
        .by_default("12");
    table.add_number("gap", layout.gap, 0, SNUG_MAX_SIDE, "Pixels between photos");
    table.add_number("border", layout.border, 0, SNUG_MAX_SIDE, "Pixels between photos and the page's edge");
    table
        .add_number<double>("max-crop", settings.max_crop_percent, 0, 100,
                            "With crop: leave a margin rather than cut more of a photo")
        .shown_as("PERCENT");
    table.add_choice("cost", layout.cost, {"axis", "area"}, "With none, how free spaces are compared");
    table.add_number("tolerance", layout.tolerance, 0, SNUG_MAX_SIDE,
                     "With none: pixels by which a photo may shrink into a space");
    add_seed(table, layout.seed);
    add_threads(table, layout.threads);
}

} // namespace

MosaicOptions CollageSettings::mosaic_options() const {
    MosaicOptions options = layout;
    options.max_crop = max_crop_percent / 100;
    return options;
}

void add_collage_settings(SettingTable &table, CollageSettings &settings) {
    add_layout_settings(table, settings);
    table.start_group("Pictures");
    Pixel &colour = settings.background;
    table
        .add({"background", ValueType::kText, "COLOUR", "black, white, transparent, or such as 1a2b3c",
              [&colour](const Values &values) { colour = parse_colour(values[0]); },
              [&colour] { return print_colour(colour); }})
        .by_default("black");
    Setting &format = table.add_choice("format", settings.format, {"jpeg", "png"}, "Of the pages");
    format.store = [store = format.store](const Values &values) {
        store(ascii_lower(values[0]) == "jpg" ? Values{"jpeg"} : values);
    };
    table.add_number("quality", settings.quality, 1, 100, "Of JPEG pages");
    table.add_switch("full-decode", settings.decodes_fully,
                     "Slower, but very fine stripes in a JPEG leave no pattern");
}

void check_collage_settings(const SettingTable &table, const CollageSettings &settings, Notices &notices) {
    const auto only_for = [&](const char *name, bool applies, const char *what) {
        if (table.is_given(name) && !applies) throw UsageError("--{} is only for {}", name, what);
    };
    const MosaicFit fit = settings.layout.fit;
    const bool is_jpeg = settings.format == CollageFormat::kJpeg;
    only_for("max-crop", fit == MosaicFit::kCrop, "--fit crop");
    only_for("tolerance", fit == MosaicFit::kNone, "--fit none");
    only_for("quality", is_jpeg, "--format jpeg");
    if (table.is_given("cost") && fit != MosaicFit::kNone)
        notices.remark("--cost is only for --fit none, so it is ignored");
    if (is_jpeg && settings.background.a == 0)
        throw UsageError("a transparent background needs --format png");
    const auto [w, h] = settings.page_size();
    if (int64_t{w} * h > kMaxPixels)
        throw UsageError("--size: {}x{} is over the limit of {} pixels", w, h, kMaxPixels);
    if (is_jpeg && std::max(w, h) > kLongestJpegSide)
        throw UsageError("--size: a JPEG's side is at most {}; use --format png", kLongestJpegSide);
    if (const Mosaic empty = arrange_mosaic(std::span<const Size>(), settings.mosaic_options()); !empty)
        throw UsageError("{}", empty.error_text());
}

} // namespace snug::tool
