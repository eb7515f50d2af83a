#include "pipelines/collage/advice.h"

#include "support/text.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

int64_t pixels_lost(const Photo &photo) {
    return int64_t{photo.size.w} * photo.size.h - int64_t{photo.crop.w} * photo.crop.h;
}

double share_lost(const Photo &photo) {
    return double(pixels_lost(photo)) / (double(photo.size.w) * photo.size.h);
}

void warn_of_soft_photos(const CollagePage &page, int32_t dpi, Notices &notices) {
    // Labs commonly warn below this. A page with fewer dots is meant to be seen from further away.
    constexpr int32_t kSharpDpi = 150;
    for (const Photo &photo : page.photos) {
        const bool is_wide = photo.place.w > photo.place.h;
        const int64_t own = is_wide ? int64_t{dpi} * photo.crop.w / photo.place.w
                                    : int64_t{dpi} * photo.crop.h / photo.place.h;
        if (own < std::min(kSharpDpi, dpi / 2))
            notices.remark(fmt::format("{} would print soft, at {} dpi on {}", photo.file, own, page.name),
                           photo.file, "use a larger original, or raise --per-page");
    }
}

// Even across the whole page a strip has a small place, and no other may be over four times as large.
void warn_of_strips(const CollagePage &page, const CollageSettings &settings, Notices &notices) {
    if (settings.layout.fit == MosaicFit::kNone || page.photos.size() < 2) return;
    constexpr int64_t kStripAspect = 16;
    for (const Photo &photo : page.photos) {
        const auto [shorter, longer] = std::minmax(photo.place.w, photo.place.h);
        if (longer > kStripAspect * shorter)
            notices.remark(fmt::format("{} is so thin that it keeps the other photos on {} small", photo.file,
                                       page.name),
                           photo.file, "leave it out");
    }
}

} // namespace

Notices advise_on(std::span<const CollagePage> pages, const CollageSettings &settings) {
    Notices notices;
    size_t deep_cuts = 0;
    size_t undated = 0;
    for (const CollagePage &page : pages) {
        warn_of_soft_photos(page, settings.resolution(), notices);
        warn_of_strips(page, settings, notices);
        for (const Photo &photo : page.photos) {
            deep_cuts += size_t(10 * pixels_lost(photo) > int64_t{photo.size.w} * photo.size.h);
            undated += size_t(photo.date.empty());
        }
    }
    if (deep_cuts > 0 && settings.max_crop_percent == 100)
        notices.remark(fmt::format("{} lost over 10% to cover a page", counted(deep_cuts, "photo")), {},
                       "more photos a page fit better, and a lower --max-crop leaves a margin instead");
    if (undated > 0 && settings.order == CollageOrder::kDate)
        notices.remark(
            fmt::format("{} with no EXIF date went last, in the order given", counted(undated, "photo")));
    return notices;
}

std::string summarise_collage(const Collage &collage, const CollageSettings &settings) {
    size_t count = 0;
    double covered = 0;
    double total_cut = 0;
    double worst_cut = 0;
    for (const CollagePage &page : collage.pages)
        for (const Photo &photo : page.photos) {
            ++count;
            covered += double(photo.place.w) * photo.place.h;
            total_cut += share_lost(photo);
            worst_cut = std::max(worst_cut, share_lost(photo));
        }
    double page_area = 0;
    for (const Rect &screen : settings.screens()) page_area += double(screen.w) * screen.h;
    const Size size = settings.page_size();
    std::string text = fmt::format("{} on {} of {}x{}, {:.2f}% covered", counted(count, "photo"),
                                   counted(collage.pages.size(), "page"), size.w, size.h,
                                   100 * covered / (double(collage.pages.size()) * page_area));
    if (settings.layout.fit == MosaicFit::kCrop)
        text +=
            fmt::format(", {:.2f}% cut (at most {:.2f}%)", 100 * total_cut / double(count), 100 * worst_cut);
    if (!collage.skipped.empty()) text += fmt::format(", {} skipped", collage.skipped.size());
    return text;
}

} // namespace snug::tool
