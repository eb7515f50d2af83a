#include "sheet/load.h"

#include "image/pixels.h"
#include "image/png_read.h"
#include "support/error.h"
#include "support/packing.h"

#include <algorithm>
#include <unordered_map>

namespace snug::tool {
namespace {

struct Loaded {
    Size source_size{};
    Rect kept{};
    Image pixels;
    uint64_t hash = 0;
};

Loaded load(const Source &source, LoadOptions options, const PackOptions &packing) {
    const Image image = read_png(source.path);
    const Rect whole{0, 0, image.size().w, image.size().h};
    // Engines divide by a frame's size, so an empty sprite keeps one transparent pixel.
    const Rect kept = options.trim ? visible_part(image).value_or(Rect{0, 0, 1, 1}) : whole;
    if (const std::string fault = oversize_fault({kept.w, kept.h}, packing); !fault.empty())
        throw Error("{}: {}", source.path.string(), fault);
    Image pixels = cut_out(image, kept);
    const uint64_t hash = options.dedupe ? hash_of(pixels) : 0;
    return {image.size(), kept, std::move(pixels), hash};
}

class Regions {
  public:
    explicit Regions(bool dedupe) : dedupe_(dedupe) {}

    size_t add(Loaded &loaded) {
        const auto [first, last] = by_hash_.equal_range(loaded.hash);
        const auto same = std::find_if(first, last, [&](const auto &entry) {
            return have_equal_pixels(images_[entry.second], loaded.pixels);
        });
        if (same != last) return same->second;
        if (dedupe_) by_hash_.emplace(loaded.hash, images_.size());
        images_.push_back(std::move(loaded.pixels));
        return images_.size() - 1;
    }
    std::vector<Image> take() { return std::move(images_); }

  private:
    bool dedupe_;
    std::vector<Image> images_;
    std::unordered_multimap<uint64_t, size_t> by_hash_;
};

} // namespace

Sprites load_sprites(const std::vector<Source> &sources, LoadOptions options, const PackOptions &packing,
                     const Workers &workers) {
    std::vector<Loaded> loaded(sources.size());
    std::vector<std::string> faults(sources.size());
    workers.run("reading", sources.size(), [&](size_t i) {
        try {
            loaded[i] = load(sources[i], options, packing);
        } catch (const Error &error) {
            faults[i] = error.what();
        }
    });
    throw_if_any(faults);

    Sprites result;
    Regions regions(options.dedupe);
    for (size_t i = 0; i < sources.size(); ++i)
        result.sprites.push_back(
            {&sources[i], loaded[i].source_size, loaded[i].kept, regions.add(loaded[i])});
    result.regions = regions.take();
    return result;
}

} // namespace snug::tool
