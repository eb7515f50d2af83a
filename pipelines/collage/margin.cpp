#include "pipelines/collage/margin.h"

#include "imaging/pixels.h"
#include "imaging/resample.h"

#include <array>

namespace snug::tool {
namespace {

// Sums of colours in a coarse grid. A cell that no photo reaches has no weight, so the blur fills it from its
// neighbours.
class ColourGrid {
  public:
    // Its cells will be about square in `room`.
    explicit ColourGrid(Size room) {
        constexpr int64_t kCells = 40; // along the longer side
        const int64_t longer = std::max(room.w, room.h);
        size_ = {int32_t((room.w * kCells + longer - 1) / longer),
                 int32_t((room.h * kCells + longer - 1) / longer)};
        cells_.resize(size_t(size_.w) * size_t(size_.h));
    }

    // The grid lies over `block`.
    void add(const Image &page, Rect place, Rect block) {
        for (int32_t y = place.y; y < place.y + place.h; ++y) {
            Sums *row = &cells_[size_t(int64_t{y - block.y} * size_.h / block.h * size_.w)];
            const std::span<const Pixel> pixels = page.row(y);
            for (int32_t x = place.x; x < place.x + place.w; ++x) {
                const Pixel p = pixels[size_t(x)];
                add_to(row[(x - block.x) * size_.w / block.w], {p.r, p.g, p.b, 1});
            }
        }
    }

    // Each pass weighs the neighbours 1, 2, 1, so together they are nearly Gaussian.
    void blur() {
        constexpr int kPasses = 6; // the sums grow by 24 bits
        for (int pass = 0; pass < kPasses; ++pass) {
            blur_along(1, 0);
            blur_along(0, 1);
        }
    }

    Image dimmed_image() const {
        constexpr int64_t kBrightness = 65; // per cent
        Sums all{};
        for (const Sums &cell : cells_) add_to(all, cell);
        Image image = Image::unfilled(size_);
        std::ranges::transform(cells_, image.pixels().begin(), [&](const Sums &cell) {
            const Sums &sums = cell[3] > 0 ? cell : all;
            const auto mean = [&](size_t channel) {
                return uint8_t((sums[channel] + sums[3] / 2) / sums[3] * kBrightness / 100);
            };
            return Pixel{mean(0), mean(1), mean(2), 255};
        });
        return image;
    }

  private:
    using Sums = std::array<int64_t, 4>; // red, green, blue and weight

    static void add_to(Sums &sums, const Sums &more) {
        for (size_t i = 0; i < sums.size(); ++i) sums[i] += more[i];
    }

    size_t index_near(int32_t x, int32_t y) const {
        return size_t(std::clamp(y, 0, size_.h - 1)) * size_t(size_.w) +
               size_t(std::clamp(x, 0, size_.w - 1));
    }

    void blur_along(int32_t dx, int32_t dy) {
        const std::vector<Sums> before = cells_;
        for (int32_t y = 0; y < size_.h; ++y)
            for (int32_t x = 0; x < size_.w; ++x)
                for (const int32_t step : {-1, 0, 1})
                    add_to(cells_[index_near(x, y)], before[index_near(x + step * dx, y + step * dy)]);
    }

    Size size_{};
    std::vector<Sums> cells_;
};

Rect box_around(std::span<const Rect> places) {
    Rect box = places[0];
    for (const Rect &place : places) {
        const int32_t x = std::min(box.x, place.x);
        const int32_t y = std::min(box.y, place.y);
        box = {x, y, std::max(box.x + box.w, place.x + place.w) - x,
               std::max(box.y + box.h, place.y + place.h) - y};
    }
    return box;
}

Image blurred_backdrop(const Image &page, std::span<const Rect> places, Size room) {
    ColourGrid grid(room);
    const Rect block = box_around(places);
    for (const Rect &place : places) grid.add(page, place, block);
    grid.blur();
    return resample(grid.dimmed_image(), room);
}

// `places` are those in the room, and `all` those of the page, for a monitor that has none.
void blur_room(Image &page, Rect room, std::span<const Rect> places, std::span<const Rect> all, int32_t gap) {
    int64_t uncovered = int64_t{room.w + gap} * (room.h + gap);
    for (const Rect &place : places) uncovered -= int64_t{place.w + gap} * (place.h + gap);
    // A stripe of blur between two of background would look like a fault.
    if (uncovered <= 4 * int64_t{gap} * std::max(room.w, room.h) && !places.empty()) return;
    Image backdrop = blurred_backdrop(page, places.empty() ? all : places, {room.w, room.h});
    for (const Rect &place : places) {
        const int32_t left = std::max(place.x - gap, room.x);
        const auto width = size_t(std::min(place.x + place.w + gap, room.x + room.w) - left);
        for (int32_t y = std::max(place.y - gap, room.y);
             y < std::min(place.y + place.h + gap, room.y + room.h); ++y)
            std::ranges::copy(page.row(y).subspan(size_t(left), width),
                              &backdrop.row(y - room.y)[size_t(left - room.x)]);
    }
    blit(backdrop, Turn::kNone, room.x, room.y, page);
}

} // namespace

void blur_margins(Image &page, std::span<const Photo> photos, const CollageSettings &settings) {
    std::vector<Rect> all(photos.size());
    std::ranges::transform(photos, all.begin(), &Photo::place);
    const int32_t border = settings.layout.border;
    for (const Rect &screen : settings.screens()) {
        const Rect room{screen.x + border, screen.y + border, screen.w - 2 * border, screen.h - 2 * border};
        std::vector<Rect> places;
        std::ranges::copy_if(all, std::back_inserter(places), [&](const Rect &place) {
            return place.x >= room.x && place.x < room.x + room.w && place.y >= room.y &&
                   place.y < room.y + room.h;
        });
        blur_room(page, room, places, all, settings.layout.gap);
    }
}

} // namespace snug::tool
