#include "pipelines/pages/compose.h"

#include "imaging/edges.h"
#include "support/error.h"
#include "support/hash.h"

#include <atomic>
#include <cmath>
#include <thread>

namespace snug::tool {
namespace {

Rect within_page(Rect place, Size page) {
    const int32_t left = std::max(place.x, 0), top = std::max(place.y, 0);
    return {left, top, std::min(place.x + place.w, page.w) - left, std::min(place.y + place.h, page.h) - top};
}

struct BandTask {
    const PagePlan &page;
    Band &band;
    std::vector<SharedImage> images{}; // of its patches

    Image draw(const Encoding &encoding) {
        Image rows = Image::filled({page.size.w, band.height}, page.blank);
        for (size_t i = 0; i < images.size(); ++i) {
            const Patch &patch = page.patches[band.patches[i]];
            blit(*images[i], patch.turn, patch.place.x, patch.place.y - band.top, rows);
        }
        images.clear();
        if (encoding.background) flatten(rows.pixels(), *encoding.background);
        // Data must not fade with its fourth channel, so that one gives way.
        if (encoding.channels == Channels::kData && !encoding.has_full_alpha())
            for (Pixel &pixel : rows.pixels()) pixel.a = 255;
        return rows;
    }

    void encode_band(const Encoding &encoding) {
        const Image rows = draw(encoding);
        band.facts.pixel_hash = hash_rows(rows, band.top);
        if (!page.known_bytes.empty()) return;
        EncodedBand encoded = encoding.encoder->bands->encode(rows);
        band.bytes = std::move(encoded.bytes);
        band.facts.checksum = encoded.checksum;
    }

    void encode_page(const Encoding &encoding, const Context &context) {
        WholePage whole{draw(encoding), {}, page.blank, page.mark, encoding, context};
        if (encoding.background) flatten({&whole.blank, 1}, *encoding.background);
        for (const Patch &patch : page.patches) whole.sprites.push_back(within_page(patch.place, page.size));
        band.bytes = encoding.encoder->encode(whole);
        band.facts.pixel_hash =
            encoding.is_lossy() ? hash_of_lossy_file(band.bytes) : hash_rows(whole.pixels);
    }

    double area() const { return double(page.size.w) * band.height; }
};

// Pages are encoded side by side, and each may use threads of its own: twice its share, so that no core idles
// once the small ones are done.
void encode_whole_pages(std::span<BandTask> tasks, const Encoding &encoding, const Context &context) {
    struct Abandoned {};
    double area = 0;
    for (const BandTask &task : tasks) area += task.area();
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<int64_t> area_done = 0;
    std::atomic<bool> has_failed = false;
    Context{context.threads}.run({}, tasks.size(), [&](size_t i) {
        int64_t own_done = 0;
        const auto note_progress = [&](const Step &step) {
            if (has_failed) throw Abandoned();
            const auto now = int64_t(step.done * tasks[i].area());
            area_done += now - std::exchange(own_done, now);
            if (std::this_thread::get_id() == caller) context.report({"writing", double(area_done) / area});
        };
        const double threads = context.thread_count() * std::min(2 * tasks[i].area() / area, 1.0);
        try {
            note_progress({{}, 0});
            tasks[i].encode_page(encoding, {int32_t(std::ceil(threads)), {}, note_progress});
            note_progress({{}, 1});
        } catch (const Abandoned &) {
            return;
        } catch (...) {
            has_failed = true;
            throw;
        }
    });
}

PageImage join_bands(PagePlan &page, const Encoding &encoding) {
    PageImage file{std::move(page.known_bytes)};
    std::vector<EncodedBand> encoded;
    for (Band &band : page.bands) {
        file.pixel_hash += band.facts.pixel_hash;
        file.bands.push_back(band.facts);
        encoded.push_back({std::move(band.bytes), band.facts.checksum});
    }
    if (file.bytes.empty())
        file.bytes = encoding.is_banded() ? encoding.encoder->bands->join(page.size, encoded, page.mark)
                                          : std::move(encoded[0].bytes);
    return file;
}

} // namespace

void refuse_vast_pages(std::span<const Size> pages) {
    for (const Size page : pages)
        if (int64_t{page.w} * page.h > kMaxPixels)
            throw Error("a page of {}x{} is over the limit of {} pixels; choose a smaller page size", page.w,
                        page.h, kMaxPixels);
}

void cut_into_bands(PagePlan &page, const Encoding &encoding) {
    const int32_t height = encoding.is_banded() ? encoding.encoder->bands->height(page.size.w) : page.size.h;
    for (int32_t top = 0; top < page.size.h; top += height) {
        Band &band = page.bands.emplace_back(Band{top, std::min(height, page.size.h - top)});
        band.facts.content = Hash().add(Rect{0, top, page.size.w, band.height}).value() + encoding.hash();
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
                                     const Encoding &encoding, const Context &context) {
    std::vector<BandTask> tasks;
    for (PagePlan &page : pages)
        for (Band &band : page.bands) {
            if (band.is_done) continue;
            BandTask &task = tasks.emplace_back(BandTask{page, band});
            for (const size_t patch : band.patches) task.images.push_back(images[page.patches[patch].image]);
        }
    images.clear();
    if (encoding.is_banded())
        context.run("writing", tasks.size(), [&](size_t i) { tasks[i].encode_band(encoding); });
    else
        encode_whole_pages(tasks, encoding, context);
    std::vector<PageImage> files(pages.size());
    context.run("joining", pages.size(), [&](size_t i) { files[i] = join_bands(pages[i], encoding); });
    return files;
}

} // namespace snug::tool
