#include "pipelines/collage/collage.h"

#include "pipelines/collage/advice.h"
#include "pipelines/collage/copies.h"
#include "pipelines/collage/draw.h"
#include "pipelines/collage/page_file.h"
#include "support/error.h"

namespace snug::tool {
namespace {

std::vector<CollagePage> arrange_photos(std::vector<Photo> photos, MosaicOptions options,
                                        const Context &context) {
    std::vector<Size> sizes(photos.size());
    std::ranges::transform(photos, sizes.begin(), &Photo::size);
    if (std::ranges::any_of(photos, [](const Photo &photo) { return photo.subject != 0; }))
        std::ranges::transform(photos, std::back_inserter(options.subjects), &Photo::subject);
    options.threads = context.threads;
    options.progress = [&](const Progress &now) {
        context.report({"layout", now.done});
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
        photos[i].place = tile.place;
        photos[i].crop = tile.crop;
        pages[size_t(tile.page)].photos.push_back(std::move(photos[i]));
    }
    return pages;
}

// The lowest that no page of `done` has.
void assign_numbers(std::span<CollagePage> pages, std::span<const CollagePage> done) {
    std::vector<bool> is_taken(pages.size() + done.size());
    for (const CollagePage &page : done)
        if (page.number < is_taken.size()) is_taken[page.number] = true;
    size_t number = 0;
    for (CollagePage &page : pages) {
        while (is_taken[number]) ++number;
        page.number = number++;
    }
}

// Those without a date come last, as they were given.
void sort_by_date(std::vector<Photo> &photos) {
    std::ranges::stable_sort(photos, {}, [](const Photo &photo) {
        return std::pair(photo.date.empty(), std::string_view(photo.date));
    });
}

// The sink has the only copy of each page.
void add_pdf(const Collage &collage, const CollageSettings &settings, Sink &sink) {
    const auto jpeg_of = [&](size_t number) {
        NamedBuffer page{collage.pages[number].name, sink.take_back(collage.pages[number].name)};
        sink.add(page);
        return std::move(page.bytes);
    };
    sink.add({collage.pdf, encode_collage_pdf(collage.pages.size(), jpeg_of, settings)});
}

} // namespace

Collage make_collage(Photos photos, const std::string &folder, const CollageSettings &settings,
                     const Reader &reader, Sink &sink, const Context &context) {
    Collage collage{{}, std::move(photos.skipped)};
    if (settings.writes_pdf) {
        collage.pdf = collage_pdf_name(folder);
        sink.declare(collage.pdf);
    }
    if (settings.order == CollageOrder::kDate) sort_by_date(photos.usable);
    find_copies(photos.usable, reader, context);
    // Photos that keep their size cannot grow into a damaged one's room, and those that keep their order
    // cannot skip a page.
    const bool redoes_all_pages =
        settings.layout.fit == MosaicFit::kNone || settings.order != CollageOrder::kLoose;
    const auto name_page = [&](CollagePage &page) {
        page.name = collage_page_name(folder, page.number, settings.format);
    };
    // Damage among a photo's pixels shows only when it is drawn. The rest of its page then goes round again.
    for (std::vector<Photo> waiting = std::move(photos.usable); !waiting.empty();) {
        std::vector<CollagePage> pages =
            arrange_photos(std::exchange(waiting, {}), settings.mosaic_options(), context);
        assign_numbers(pages, collage.pages);
        for (CollagePage &page : pages) {
            name_page(page);
            sink.declare(page.name);
        }
        const std::vector<bool> is_drawn =
            draw_pages(pages, settings, reader, sink, collage.skipped, context);
        const bool keeps_pages = !redoes_all_pages || std::ranges::count(is_drawn, false) == 0;
        for (size_t i = 0; i < pages.size(); ++i) {
            if (is_drawn[i] && keeps_pages) {
                collage.pages.push_back(std::move(pages[i]));
                continue;
            }
            if (is_drawn[i]) sink.take_back(pages[i].name);
            std::ranges::move(pages[i].photos, std::back_inserter(waiting));
        }
    }
    std::ranges::sort(collage.skipped, {}, &SkippedFile::file);
    std::ranges::sort(collage.pages, {}, &CollagePage::number);
    for (size_t i = 0; i < collage.pages.size(); ++i) {
        CollagePage &page = collage.pages[i];
        if (std::exchange(page.number, i) == i) continue;
        std::string bytes = sink.take_back(page.name);
        name_page(page);
        sink.add({page.name, std::move(bytes)});
    }
    if (collage.pages.empty()) return collage;
    if (settings.writes_pdf) add_pdf(collage, settings, sink);
    collage.notices = advise_on(collage.pages, settings);
    return collage;
}

} // namespace snug::tool
