#include "imaging/edges.h"

#include <algorithm>
#include <array>
#include <vector>

namespace snug::tool {
namespace {

// Colour spreads outwards one ring at a time, so each pixel is visited once.
class Bleeder {
  public:
    explicit Bleeder(Image &image) : image_(image), states_(image.pixels().size()) {}

    // `take` gets each ring once it is coloured, and returns whether to go on.
    template <class Take> void run(Take take) {
        const std::span<Pixel> pixels = image_.pixels();
        std::ranges::transform(pixels, states_.begin(),
                               [](Pixel pixel) { return pixel.a != 0 ? kColoured : kBlank; });
        std::vector<size_t> ring;
        for (size_t at = 0; at < pixels.size(); ++at)
            if (pixels[at].a != 0) queue_neighbours(at, ring);
        for (std::vector<size_t> next; !ring.empty(); ring.swap(next), next.clear()) {
            for (const size_t at : ring) pixels[at] = mean_of_neighbours(at);
            if (!take(ring)) return;
            for (const size_t at : ring) {
                states_[at] = kColoured;
                queue_neighbours(at, next);
            }
        }
    }

  private:
    enum State : uint8_t { kBlank, kQueued, kColoured };

    template <class Visit> void visit_neighbours(size_t at, Visit visit) const {
        const auto width = size_t(image_.size().w);
        const size_t x = at % width;
        if (x > 0) visit(at - 1);
        if (x + 1 < width) visit(at + 1);
        if (at >= width) visit(at - width);
        if (at + width < states_.size()) visit(at + width);
    }

    void queue_neighbours(size_t at, std::vector<size_t> &ring) {
        visit_neighbours(at, [&](size_t beside) {
            if (states_[beside] != kBlank) return;
            states_[beside] = kQueued;
            ring.push_back(beside);
        });
    }

    Pixel mean_of_neighbours(size_t at) const {
        std::array<unsigned, 3> sum{};
        unsigned count = 0;
        visit_neighbours(at, [&](size_t beside) {
            if (states_[beside] != kColoured) return;
            const Pixel pixel = image_.pixels()[beside];
            sum = {sum[0] + pixel.r, sum[1] + pixel.g, sum[2] + pixel.b};
            ++count;
        });
        const auto mean = [&](unsigned total) { return uint8_t((total + count / 2) / count); };
        return {mean(sum[0]), mean(sum[1]), mean(sum[2]), 0};
    }

    Image &image_;
    std::vector<State> states_;
};

} // namespace

void extrude_edges(Image &image, Rect part, int32_t distance) {
    for (int32_t y = part.y; y < part.y + part.h; ++y) {
        Pixel *first = &image.row(y)[size_t(part.x)];
        std::fill_n(first - distance, distance, *first);
        std::fill_n(first + part.w, distance, first[part.w - 1]);
    }
    const auto row = [&](int32_t y) {
        return image.row(y).subspan(size_t(part.x - distance), size_t(part.w + 2 * distance));
    };
    for (int32_t step = 1; step <= distance; ++step) {
        std::ranges::copy(row(part.y), row(part.y - step).begin());
        std::ranges::copy(row(part.y + part.h - 1), row(part.y + part.h - 1 + step).begin());
    }
}

void bleed_colour(Image &image) {
    Bleeder(image).run([](const std::vector<size_t> & /*ring*/) { return true; });
}

std::vector<size_t> bleed_rings(Image &image, int32_t count) {
    std::vector<size_t> places;
    Bleeder(image).run([&](const std::vector<size_t> &ring) {
        places.insert(places.end(), ring.begin(), ring.end());
        return --count > 0;
    });
    return places;
}

void flatten(std::span<Pixel> pixels, Pixel background) {
    for (Pixel &pixel : pixels) {
        const auto over = [&](uint8_t own, uint8_t behind) {
            return uint8_t((own * pixel.a + behind * (255 - pixel.a) + 127) / 255);
        };
        pixel = {over(pixel.r, background.r), over(pixel.g, background.g), over(pixel.b, background.b), 255};
    }
}

void premultiply(Image &image) {
    for (Pixel &pixel : image.pixels()) {
        if (pixel.a == 0) continue;
        const auto times_alpha = [&](uint8_t colour) { return uint8_t((colour * pixel.a + 127) / 255); };
        pixel = {times_alpha(pixel.r), times_alpha(pixel.g), times_alpha(pixel.b), pixel.a};
    }
}

} // namespace snug::tool
