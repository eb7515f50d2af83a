#include "pages/compose.h"

#include "image/decoder.h"
#include "image/png_write.h"
#include "image/webp_write.h"
#include "support/error.h"

namespace snug::tool {
namespace {

struct Band {
    int32_t top;
    Size size;
    std::vector<Patch> patches; // that reach into it
    bool needs_encoding;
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
        bands.push_back(
            {top, {page.size.w, std::min(height, page.size.h - top)}, {}, page.known_bytes.empty()});
    for (const Patch &patch : page.patches) {
        const Size size = patch.image->size();
        const int32_t bottom = std::min(patch.y + (patch.turn == Turn::kNone ? size.h : size.w), page.size.h);
        for (int32_t band = std::max(patch.y, 0) / height; band * height < bottom; ++band)
            bands[first + size_t(band)].patches.push_back(patch);
    }
}

std::vector<PageImage> compose_png(std::span<PagePlan> pages, const OutputNames &names,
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
        Band &band = bands[i];
        const Image rows = draw_and_drop(band.patches, band.top, band.size);
        encoded[i] = band.needs_encoding ? encode_png_band(rows, band.top)
                                         : PngBand{{}, 1, 0, hash_rows(rows, band.top)};
    });
    std::vector<PageImage> files(pages.size());
    workers.run("joining", pages.size(), [&](size_t i) {
        const auto own = std::span(encoded).subspan(page_starts[i], page_starts[i + 1] - page_starts[i]);
        files[i] = {std::move(pages[i].known_bytes), pixel_hash_of(own)};
        if (files[i].bytes.empty())
            files[i].bytes = join_png(pages[i].size, own, kPngMarkKeyword, names.mark(pages[i].index));
        for (PngBand &band : own) std::string().swap(band.deflated);
    });
    return files;
}

} // namespace

void refuse_vast_pages(std::span<const Size> pages) {
    for (const Size page : pages)
        if (int64_t{page.w} * page.h > kMaxPixels)
            throw Error("a page of {}x{} is over the limit of {} pixels; choose a smaller page size", page.w,
                        page.h, kMaxPixels);
}

std::vector<PageImage> compose_pages(std::vector<PagePlan> pages, const OutputNames &names,
                                     const Workers &workers) {
    if (names.image_type() == ImageType::kPng) return compose_png(pages, names, workers);
    std::vector<PageImage> files(pages.size());
    workers.run("writing", pages.size(), [&](size_t i) {
        const Image image = draw_and_drop(pages[i].patches, 0, pages[i].size);
        files[i] = {std::move(pages[i].known_bytes), hash_rows(image)};
        if (files[i].bytes.empty())
            files[i].bytes = encode_webp(image, kWebpMarkTag, names.mark(pages[i].index));
    });
    return files;
}

} // namespace snug::tool
