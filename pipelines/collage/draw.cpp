#include "pipelines/collage/draw.h"

#include "imaging/opacity.h"
#include "imaging/photo.h"
#include "imaging/pixels.h"
#include "pipelines/collage/margin.h"
#include "pipelines/collage/page_file.h"
#include "support/error.h"

#include <atomic>
#include <mutex>

namespace snug::tool {
namespace {

void put_over(Image &image, Pixel background) {
    if (background.a == 0 || is_opaque(image.pixels())) return;
    for (Pixel &p : image.pixels()) {
        if (p.a == 255) continue;
        const auto mix = [&](int front, int back) {
            return uint8_t((front * p.a + back * (255 - p.a) + 127) / 255);
        };
        p = {mix(p.r, background.r), mix(p.g, background.g), mix(p.b, background.b), 255};
    }
}

// Shared by the threads that draw one page's photos.
struct Canvas {
    size_t first_task = 0;
    std::once_flag is_prepared;
    Image image;
    std::atomic<size_t> photos_done = 0;
    std::atomic<bool> is_spoiled = false;

    void draw(const Photo &photo, const CollageSettings &settings, const Reader &reader) {
        Image pixels = load_photo(reader.open(photo.file), reader.library_loader(), photo.size, photo.crop,
                                  {photo.place.w, photo.place.h}, !settings.decodes_fully);
        put_over(pixels, settings.background_colour());
        std::call_once(is_prepared, [&] {
            image = Image::unfilled(settings.page_size());
            std::ranges::fill(image.row(0), settings.background_colour());
            for (int32_t y = 1; y < image.size().h; ++y)
                std::ranges::copy(image.row(0), image.row(y).begin());
        });
        blit(pixels, Turn::kNone, photo.place.x, photo.place.y, image);
    }
};

} // namespace

std::vector<bool> draw_pages(std::span<CollagePage> pages, const CollageSettings &settings,
                             const Reader &reader, Sink &sink, std::vector<SkippedFile> &skipped,
                             const Context &context) {
    std::vector<Canvas> canvases(pages.size());
    size_t task_count = 0;
    for (size_t i = 0; i < pages.size(); ++i)
        canvases[i].first_task = std::exchange(task_count, task_count + pages[i].photos.size());

    std::mutex mutex;
    context.run("drawing", task_count, [&](size_t task) {
        const auto index =
            size_t(std::ranges::upper_bound(canvases, task, {}, &Canvas::first_task) - canvases.begin()) - 1;
        Canvas &canvas = canvases[index];
        CollagePage &page = pages[index];
        Photo &photo = page.photos[task - canvas.first_task];
        try {
            canvas.draw(photo, settings, reader);
        } catch (const Error &error) {
            canvas.is_spoiled = true;
            const std::lock_guard lock(mutex);
            skipped.push_back(SkippedFile::from_message(std::exchange(photo.file, {}), error.what()));
        }
        if (++canvas.photos_done < page.photos.size()) return;
        Image image = std::exchange(canvas.image, {});
        if (canvas.is_spoiled) return;
        if (settings.blurs_margin()) blur_margins(image, page.photos, settings);
        sink.add({page.name, encode_collage_page(image, settings)});
    });
    for (CollagePage &page : pages)
        std::erase_if(page.photos, [](const Photo &photo) { return photo.file.empty(); });
    std::vector<bool> is_drawn(pages.size());
    for (size_t i = 0; i < pages.size(); ++i) is_drawn[i] = !canvases[i].is_spoiled;
    return is_drawn;
}

} // namespace snug::tool
