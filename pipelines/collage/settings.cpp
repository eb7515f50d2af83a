#include "pipelines/collage/settings.h"

#include "imaging/jpeg_write.h"
#include "pipelines/collage/monitors.h"
#include "pipelines/settings/colour.h"
#include "pipelines/settings/packing.h"
#include "pipelines/settings/values.h"
#include "support/error.h"

namespace snug::tool {
namespace {

constexpr int32_t kUsualDpi = 300;

void add_page_size(SettingTable &table, CollageSettings &settings) {
    const auto set_size = [&settings](const Values &values) {
        settings.paper = parse_paper(values[0]);
        if (settings.paper) return;
        const Size size = parse_size(values[0]);
        settings.layout.width = size.w;
        settings.layout.height = size.h;
    };
    const auto size = [&settings] {
        return settings.paper ? print_paper(*settings.paper)
                              : print_size(Size{settings.layout.width, settings.layout.height});
    };
    Setting &row =
        table.add({"size", ValueType::kSize, "WxH|N|PAPER",
                   "Of each page, in pixels, or such as 10x15cm or 4x6in, or a paper", set_size, size});
    row.by_default(size()).choices = paper_names();
    table
        .add({"monitors", ValueType::kText, "WxH+X+Y,...", "Span these monitors, with no photo across a seam",
              [&settings](const Values &values) { settings.monitors = parse_monitors(values); },
              [&settings] { return print_monitors(settings.monitors); }})
        .as_list()
        .excludes({"size", "landscape"});
}

void add_layout_settings(SettingTable &table, CollageSettings &settings) {
    MosaicOptions &layout = settings.layout;
    table.start_group("Layout");
    add_page_size(table, settings);
    table.add_choice("fit", layout.fit, {"crop", "scale", "none"},
                     "Cover the page, keep photos whole, or keep their size");
    table
        .add_number("per-page", layout.per_page, 1, SNUG_MAX_ITEMS,
                    "About this many photos a page; with none, at most")
        .by_default("12");
    table.add_choice("order", settings.order, {"loose", "given", "date"},
                     "Of the photos across pages; loose fits best");
    table.add_number("gap", layout.gap, 0, SNUG_MAX_SIDE, "Pixels between photos");
    table.add_number("border", layout.border, 0, SNUG_MAX_SIDE, "Pixels between photos and the page's edge");
    table
        .add_number<double>(
            "max-crop", settings.max_crop_percent, 0, 100,
            "With crop: leave a margin rather than cut more of a photo; 100 always covers the page")
        .shown_as("PERCENT");
    table.add_choice("cost", layout.cost, {"axis", "area"}, "With none, how free spaces are compared");
    table.add_number("tolerance", layout.tolerance, 0, SNUG_MAX_SIDE,
                     "With none: pixels by which a photo may shrink into a space");
    add_seed(table, layout.seed);
    add_threads(table, layout.threads);
}

void add_print_settings(SettingTable &table, CollageSettings &settings) {
    table.start_group("Print");
    table.add_switch("landscape", settings.is_landscape, "Turn the page so that its longer side lies across");
    table.add_number("dpi", settings.dpi, 10, 9600,
                     "Pixels per inch, which the pages state; 300 for a paper or a PDF");
    table.add_switch("pdf", settings.writes_pdf, "Also write all pages into collage.pdf");
}

Size wide_if(bool is_wide, Size size) { return is_wide && size.h > size.w ? Size{size.h, size.w} : size; }

} // namespace

Size CollageSettings::page_size() const {
    if (!monitors.empty()) return size_around(monitors);
    return wide_if(is_landscape, paper ? paper->pixels_at(resolution()) : Size{layout.width, layout.height});
}

std::optional<Paper> CollageSettings::paper_size() const {
    if (!paper)
        return resolution() > 0 ? std::optional(Paper::of_pixels(page_size(), resolution())) : std::nullopt;
    return is_landscape && paper->h > paper->w ? Paper{paper->h, paper->w} : paper;
}

int32_t CollageSettings::resolution() const { return dpi == 0 && (paper || writes_pdf) ? kUsualDpi : dpi; }

std::vector<Rect> CollageSettings::screens() const {
    return monitors.empty() ? std::vector{Rect{0, 0, page_size().w, page_size().h}} : monitors;
}

// Whoever chooses a background expects to see it.
bool CollageSettings::blurs_margin() const {
    return margin ? *margin == CollageMargin::kBlur : !background && layout.fit != MosaicFit::kNone;
}

MosaicOptions CollageSettings::mosaic_options() const {
    MosaicOptions options = layout;
    options.width = page_size().w;
    options.height = page_size().h;
    options.max_crop = max_crop_percent / 100;
    options.screens = monitors;
    options.keep_order = order != CollageOrder::kLoose;
    return options;
}

void add_collage_settings(SettingTable &table, CollageSettings &settings) {
    add_layout_settings(table, settings);
    table.start_group("Pictures");
    std::optional<Pixel> &colour = settings.background;
    table
        .add({"background", ValueType::kText, "COLOUR", "black, white, transparent, or such as 1a2b3c",
              [&colour](const Values &values) { colour = parse_colour(values[0]); },
              [&colour] { return colour ? print_colour(*colour) : ""; }})
        .by_default("black");
    std::optional<CollageMargin> &margin = settings.margin;
    table.add_choice(
        "margin", {"blur", "plain"}, [&margin](size_t i) { margin = CollageMargin(i); },
        [&margin] { return margin ? size_t(*margin) : SIZE_MAX; },
        "What photos leave uncovered; blurred unless there is a --background or --fit none");
    Setting &format = table.add_choice("format", settings.format, {"jpeg", "png"}, "Of the pages");
    format.store = [store = format.store](const Values &values) {
        store(ascii_lower(values[0]) == "jpg" ? Values{"jpeg"} : values);
    };
    table.add_number("quality", settings.quality, 1, 100, "Of JPEG pages");
    table.add_switch("full-decode", settings.decodes_fully,
                     "Shrink JPEGs with the best filter alone: slower, and a trace sharper");
    add_print_settings(table, settings);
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
    only_for("pdf", is_jpeg || !settings.writes_pdf, "--format jpeg");
    only_for("monitors", fit != MosaicFit::kNone, "--fit crop and --fit scale");
    if (table.is_given("cost") && fit != MosaicFit::kNone)
        notices.remark("--cost is only for --fit none, so it is ignored");
    if (is_jpeg && settings.background_colour().a == 0)
        throw UsageError("a transparent background needs --format png");
    const auto [w, h] = settings.page_size();
    const char *cause = settings.monitors.empty() ? "--size" : "--monitors";
    if (int64_t{w} * h > kMaxPixels)
        throw UsageError("{}: {}x{} is over the limit of {} pixels", cause, w, h, kMaxPixels);
    if (is_jpeg && std::max(w, h) > kLongestJpegSide)
        throw UsageError("{}: a JPEG's side is at most {}; use --format png", cause, kLongestJpegSide);
    if (const Mosaic empty = arrange_mosaic(std::span<const Size>(), settings.mosaic_options()); !empty)
        throw UsageError("{}", empty.error_text());
}

} // namespace snug::tool
