#include "hosts/cli/collage_report.h"

#include "hosts/cli/console.h"
#include "support/text.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

std::string json_fields(Rect r) {
    return fmt::format(R"("x": {}, "y": {}, "w": {}, "h": {})", r.x, r.y, r.w, r.h);
}

} // namespace

// Printed photo by photo, so that memory stays small.
void print_collage_json(std::FILE *out, const CollageSettings &settings, const Collage &collage) {
    fmt::print(out, "{{\"pages\": [");
    for (const CollagePage &page : collage.pages) {
        fmt::print(out, "{}\n  {{\"file\": {}, \"width\": {}, \"height\": {}, \"photos\": [",
                   page.number > 0 ? "," : "", json_text(page.name), settings.layout.width,
                   settings.layout.height);
        const char *comma = "";
        for (const Photo &photo : page.photos)
            fmt::print(out, "{}\n    {{\"file\": {}, {}, \"crop\": {{{}}}}}", std::exchange(comma, ","),
                       json_text(photo.file), json_fields(photo.place), json_fields(photo.crop));
        fmt::print(out, "]}}");
    }
    fmt::print(out, "],\n \"skipped\": [");
    const char *comma = "";
    for (const auto &[file, why] : collage.skipped)
        fmt::print(out, "{}\n  {{\"file\": {}, \"why\": {}}}", std::exchange(comma, ","), json_text(file),
                   json_text(why));
    fmt::print(out, "]}}\n");
}

std::string describe_collage(const CollageSettings &settings, const Collage &collage) {
    constexpr double kLargeCut = 0.05;
    size_t count = 0;
    size_t large_cuts = 0;
    double covered = 0;
    double total_cut = 0;
    double worst_cut = 0;
    for (const CollagePage &page : collage.pages)
        for (const Photo &photo : page.photos) {
            const double cut =
                1 - double(photo.crop.w) * photo.crop.h / (double(photo.size.w) * photo.size.h);
            ++count;
            large_cuts += size_t(cut > kLargeCut);
            covered += double(photo.place.w) * photo.place.h;
            total_cut += cut;
            worst_cut = std::max(worst_cut, cut);
        }
    std::string text;
    if (large_cuts > 0 && settings.max_crop_percent == 100)
        text = fmt::format("{} lost over 5% to cover a page; more photos a page fit better, and --max-crop 5 "
                           "or --fit scale leaves a margin instead\n",
                           counted(large_cuts, "photo"));
    text += fmt::format("{} on {} of {}x{}, {:.2f}% covered", counted(count, "photo"),
                        counted(collage.pages.size(), "page"), settings.layout.width, settings.layout.height,
                        100 * covered /
                            (double(collage.pages.size()) * settings.layout.width * settings.layout.height));
    if (settings.layout.fit == MosaicFit::kCrop)
        text +=
            fmt::format(", {:.2f}% cut (at most {:.2f}%)", 100 * total_cut / double(count), 100 * worst_cut);
    if (!collage.skipped.empty()) text += fmt::format(", {} skipped", collage.skipped.size());
    return text;
}

} // namespace snug::tool
