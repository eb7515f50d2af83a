// The pipeline: list, measure, arrange, draw. Only names and rectangles are kept for all photos.
#include "collage/collage.h"

#include "collage/draw.h"
#include "collage/page_files.h"
#include "image/photo.h"
#include "support/error.h"

namespace snug::tool {
namespace {

std::vector<PlacedPhoto> measure_photos(std::vector<std::string> files, const CollageJob &job,
                                        std::vector<SkippedFile> &skipped, const Workers &workers) {
    std::vector<PlacedPhoto> photos(files.size());
    std::mutex mutex;
    workers.run("reading", files.size(), [&](size_t i) {
        try {
            if (is_collage_page(files[i])) {
                if (is_same_file(fs::absolute(files[i]).parent_path(), job.folder)) return;
                throw Error("it is a page of a collage");
            }
            const Size size = measure_photo(files[i]);
            photos[i] = {std::move(files[i]), size};
        } catch (const Error &error) {
            const std::lock_guard lock(mutex);
            skipped.push_back(SkippedFile::from_message(files[i], error.what()));
        }
    });
    std::erase_if(photos, [](const PlacedPhoto &photo) { return photo.file.empty(); });
    return photos;
}

std::vector<CollagePage> arrange_photos(std::vector<PlacedPhoto> photos, MosaicOptions options,
                                        const PageFiles &files, ProgressBar &progress) {
    std::vector<Size> sizes(photos.size());
    std::ranges::transform(photos, sizes.begin(), &PlacedPhoto::size);
    options.progress = [&](const Progress &now) {
        files.throw_if_interrupted();
        progress.show("layout", now.done);
        return true;
    };
    const Mosaic mosaic = arrange_mosaic(sizes, options);
    if (mosaic.status() == SNUG_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (mosaic.status() == SNUG_ERROR_CONTRADICTION)
        throw Error("{}; lower --per-page or --gap, or raise --size", mosaic.error_text());
    if (!mosaic) throw Error("{}", mosaic.error_text());

    std::vector<CollagePage> pages(mosaic.page_count());
    for (size_t i = 0; i < photos.size(); ++i) {
        const Tile &tile = mosaic[i];
        pages[size_t(tile.page)].photos.push_back(
            {std::move(photos[i].file), sizes[i], tile.place, tile.crop});
    }
    return pages;
}

} // namespace

Collage build_collage(const CollageJob &job, const Workers &workers) {
    ImageList list = list_images(job.inputs, job.recursive);
    Collage collage{{}, std::move(list.skipped)};
    std::vector<PlacedPhoto> waiting = measure_photos(std::move(list.files), job, collage.skipped, workers);

    // Damage among a photo's pixels shows only when it is drawn. The rest of its page then goes round again.
    Inputs inputs;
    for (const PlacedPhoto &photo : waiting) inputs.add(photo.file);
    for (const SkippedFile &skipped : collage.skipped) inputs.add(skipped.file);
    PageFiles files(job, inputs);
    while (!waiting.empty()) {
        std::vector<CollagePage> pages =
            arrange_photos(std::exchange(waiting, {}), job.layout, files, workers.progress);
        files.assign_numbers(pages);
        draw_pages(pages, job, files, collage.skipped, workers);
        // Photos that keep their size cannot grow into the room, so then all pages go round again.
        const auto is_drawn = [&](const CollagePage &page) { return files.has(page.number); };
        if (job.layout.fit == MosaicFit::kNone && !std::ranges::all_of(pages, is_drawn)) files.start_again();
        for (CollagePage &page : pages) {
            if (is_drawn(page)) {
                collage.pages.push_back(std::move(page));
            } else {
                std::ranges::move(page.photos, std::back_inserter(waiting));
            }
        }
    }
    std::ranges::sort(collage.skipped, {}, &SkippedFile::file);
    if (collage.pages.empty()) throw_no_images(job.inputs, collage.skipped);
    collage.leftovers = files.commit(collage.pages);
    return collage;
}

} // namespace snug::tool
