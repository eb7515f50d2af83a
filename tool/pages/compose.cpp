#include "pages/compose.h"

#include "image/png_write.h"
#include "image/webp_write.h"
#include "support/error.h"

namespace snug::tool {
namespace {

struct Band {
    int32_t top;
    Size size;
    std::vector<Patch> patches; // that reach into it
};

Image draw_and_drop(std::vector<Patch> &patches, int32_t top, Size size) {
    Image rows(size);
    for (const Patch &patch : patches) blit(*patch.image, patch.turn, patch.x, patch.y - top, rows);
    patches.clear();
    return rows;
}

void add_bands(const PagePlan &page, std::vector<Band> &bands) {
    const size_t first = bands.size();
    const int32_t height = png_band_height(page.size.w);
    for (int32_t top = 0; top < page.size.h; top += height)
        bands.push_back({top, {page.size.w, std::min(height, page.size.h - top)}, {}});
    for (const Patch &patch : page.patches) {
        const Size size = patch.image->size();
        const int32_t bottom = std::min(patch.y + (patch.turn == Turn::kNone ? size.h : size.w), page.size.h);
        for (int32_t band = std::max(patch.y, 0) / height; band * height < bottom; ++band)
            bands[first + size_t(band)].patches.push_back(patch);
    }
}

std::vector<std::string> compose_png(std::span<PagePlan> pages, const OutputNames &names,
                                     const Workers &workers) {
    std::vector<Band> bands;
    std::vector<size_t> page_starts{0}; // and the end of the last
    for (PagePlan &page : pages) {
        add_bands(page, bands);
        page.patches = std::vector<Patch>();
        page_starts.push_back(bands.size());
    }
    std::vector<PngBand> encoded(bands.size());
    workers.run("writing", encoded.size(), [&](size_t i) {
        encoded[i] = encode_png_band(draw_and_drop(bands[i].patches, bands[i].top, bands[i].size));
    });
    std::vector<std::string> files(pages.size());
    workers.run("joining", pages.size(), [&](size_t i) {
        const auto own = std::span(encoded).subspan(page_starts[i], page_starts[i + 1] - page_starts[i]);
        files[i] = join_png(pages[i].size, own, OutputNames::kPngKeyword, names.mark(pages[i].index));
        for (PngBand &band : own) std::string().swap(band.deflated);
    });
    return files;
}

} // namespace

void refuse_vast_pages(std::span<const Size> pages) {
    for (const Size page : pages)
        if (int64_t{page.w} * page.h > kMostPixels)
            throw Error("a page of {}x{} is over the limit of {} pixels; choose a smaller page size", page.w,
                        page.h, kMostPixels);
}

std::vector<std::string> compose_pages(std::vector<PagePlan> pages, const OutputNames &names,
                                       const Workers &workers) {
    if (names.image_type() == ImageType::kPng) return compose_png(pages, names, workers);
    std::vector<std::string> files(pages.size());
    workers.run("writing", pages.size(), [&](size_t i) {
        files[i] = encode_webp(draw_and_drop(pages[i].patches, 0, pages[i].size), OutputNames::kWebpTag,
                               names.mark(pages[i].index));
    });
    return files;
}

} // namespace snug::tool
