#include "pipelines/pages/compose.h"

#include "support/error.h"
#include "support/hash.h"

namespace snug::tool {
namespace {

struct BandTask {
    const PagePlan &page;
    Band &band;
    std::vector<SharedImage> images{}; // of its patches

    void run(const Encoder &encoder) {
        Image rows({page.size.w, band.height});
        for (size_t i = 0; i < images.size(); ++i) {
            const Patch &patch = page.patches[band.patches[i]];
            blit(*images[i], patch.turn, patch.place.x, patch.place.y - band.top, rows);
        }
        images.clear();
        band.facts.pixel_hash = hash_rows(rows, band.top);
        if (!page.known_bytes.empty()) return;
        EncodedBand encoded = encoder.encode(rows, page.mark);
        band.bytes = std::move(encoded.bytes);
        band.facts.checksum = encoded.checksum;
    }
};

PageImage join_bands(PagePlan &page, const Encoder &encoder) {
    PageImage file{std::move(page.known_bytes)};
    std::vector<EncodedBand> encoded;
    for (Band &band : page.bands) {
        file.pixel_hash += band.facts.pixel_hash;
        file.bands.push_back(band.facts);
        encoded.push_back({std::move(band.bytes), band.facts.checksum});
    }
    if (file.bytes.empty())
        file.bytes = encoder.join ? encoder.join(page.size, encoded, page.mark) : std::move(encoded[0].bytes);
    return file;
}

} // namespace

void refuse_vast_pages(std::span<const Size> pages) {
    for (const Size page : pages)
        if (int64_t{page.w} * page.h > kMaxPixels)
            throw Error("a page of {}x{} is over the limit of {} pixels; choose a smaller page size", page.w,
                        page.h, kMaxPixels);
}

void cut_into_bands(PagePlan &page, const Encoder &encoder) {
    const int32_t height = encoder.band_height ? encoder.band_height(page.size.w) : page.size.h;
    for (int32_t top = 0; top < page.size.h; top += height) {
        Band &band = page.bands.emplace_back(Band{top, std::min(height, page.size.h - top)});
        band.facts.content = Hash().add(Rect{0, top, page.size.w, band.height}).value();
    }
    for (size_t i = 0; i < page.patches.size(); ++i) {
        const Patch &patch = page.patches[i];
        const uint64_t hash = Hash().add(patch.hash).add(patch.place).add(patch.turn).value();
        const int32_t bottom = std::min(patch.place.y + patch.place.h, page.size.h);
        for (int32_t band = std::max(patch.place.y, 0) / height; band * height < bottom; ++band) {
            page.bands[size_t(band)].patches.push_back(i);
            page.bands[size_t(band)].facts.content += hash;
        }
    }
}

std::vector<PageImage> compose_pages(std::vector<PagePlan> pages, std::vector<SharedImage> images,
                                     const Encoder &encoder, const Context &context) {
    std::vector<BandTask> tasks;
    for (PagePlan &page : pages)
        for (Band &band : page.bands) {
            if (band.is_done) continue;
            BandTask &task = tasks.emplace_back(BandTask{page, band});
            for (const size_t patch : band.patches) task.images.push_back(images[page.patches[patch].image]);
        }
    images.clear();
    context.run("writing", tasks.size(), [&](size_t i) { tasks[i].run(encoder); });
    std::vector<PageImage> files(pages.size());
    context.run("joining", pages.size(), [&](size_t i) { files[i] = join_bands(pages[i], encoder); });
    return files;
}

} // namespace snug::tool
