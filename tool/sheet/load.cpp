#include "sheet/load.h"

#include "image/edges.h"
#include "image/pixels.h"
#include "sheet/formats/format.h"
#include "support/error.h"

#include <algorithm>
#include <atomic>
#include <unordered_map>

namespace snug::tool {
namespace {

struct Loaded {
    Sprite sprite;
    Region region;
};

Loaded trim_picture(Picture picture, const Source &source, const SheetJob &job) {
    const SpriteSettings &settings = source.settings;
    const Size size = picture.pixels.size();
    // Engines slice the region as it lies on the page, so it must be whole and upright.
    const bool is_sliced = picture.nine_slice.has_value();
    std::optional<Rect> kept = Rect{0, 0, size.w, size.h};
    if (settings.trim && job.format->trims && !is_sliced)
        kept = visible_part(picture.pixels, uint8_t(settings.alpha_threshold));
    // Engines divide by a frame's size, so an empty sprite keeps one transparent pixel.
    Image pixels = kept ? cut_out(picture.pixels, *kept) : Image({1, 1});
    if (job.premultiply) premultiply(pixels);
    const uint64_t hash = hash_of(pixels) + uint64_t(settings.extrude);
    const bool may_rotate = settings.rotate && job.format->turn != Turn::kNone && !is_sliced;
    return {{&source, std::move(picture.name), size, kept.value_or(Rect{0, 0, 1, 1}), picture.nine_slice, 0},
            {std::move(pixels), settings.extrude, may_rotate, hash}};
}

class DistinctRegions {
  public:
    explicit DistinctRegions(bool dedupe) : dedupe_(dedupe) {}

    size_t add(Region region) {
        const auto [first, last] = by_hash_.equal_range(region.hash);
        const auto same = std::find_if(first, last, [&](const auto &entry) {
            const Region &known = regions_[entry.second];
            return known.extrude == region.extrude && have_equal_pixels(known.pixels, region.pixels);
        });
        if (same != last) {
            regions_[same->second].may_rotate &= region.may_rotate;
            return same->second;
        }
        if (dedupe_) by_hash_.emplace(region.hash, regions_.size());
        regions_.push_back(std::move(region));
        return regions_.size() - 1;
    }
    std::vector<Region> take() { return std::move(regions_); }

  private:
    bool dedupe_;
    std::vector<Region> regions_;
    std::unordered_multimap<uint64_t, size_t> by_hash_;
};

} // namespace

Sprites load_sprites(const std::vector<Source> &sources, const SheetJob &job, double scale,
                     std::vector<std::string> &faults, const Workers &workers) {
    std::vector<std::vector<Loaded>> loaded(sources.size());
    std::vector<std::string> own_faults(sources.size());
    std::atomic<size_t> count = 0;
    workers.run("reading", sources.size(), [&](size_t i) {
        try {
            for (Picture &picture : cut_source(sources[i], {scale / job.source_scale, job.scale_filter}))
                loaded[i].push_back(trim_picture(std::move(picture), sources[i], job));
        } catch (const Error &error) {
            own_faults[i] = error.what();
        }
        if ((count += loaded[i].size()) > kMostSprites)
            throw Error("{}: there are more than {} sprites, which is the limit", sources[i].path,
                        kMostSprites);
    });
    std::ranges::move(own_faults, std::back_inserter(faults));

    Sprites result;
    DistinctRegions regions(job.dedupe);
    for (std::vector<Loaded> &of_source : loaded)
        for (Loaded &each : of_source) {
            each.sprite.region = regions.add(std::move(each.region));
            result.sprites.push_back(std::move(each.sprite));
        }
    result.regions = regions.take();
    return result;
}

} // namespace snug::tool
