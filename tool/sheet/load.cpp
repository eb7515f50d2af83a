#include "sheet/load.h"

#include "image/edges.h"
#include "image/pixels.h"
#include "sheet/formats/format.h"
#include "sheet/nine_patch.h"
#include "sheet/scale.h"
#include "support/error.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>

namespace snug::tool {
namespace {

struct Loaded {
    Sprite sprite;
    Region region;
    SharedImage pixels;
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
    return {{&source, std::move(picture.name), size, kept.value_or(Rect{0, 0, 1, 1}), 0,
             is_sliced ? std::make_shared<NineSlice>(*picture.nine_slice) : nullptr, picture.pivot,
             picture.frame, may_rotate},
            {pixels.size(), settings.extrude, may_rotate, hash},
            std::make_shared<Image>(std::move(pixels))};
}

// Equal pixels are dropped as soon as they are read, so a long run of equal frames takes the memory of one.
class DistinctPixels {
  public:
    SharedImage share(SharedImage pixels, const Region &region) {
        const std::lock_guard lock(mutex_);
        const auto [first, last] = known_.equal_range(region.hash);
        const auto same = std::find_if(first, last, [&](const auto &entry) {
            return entry.second.extrude == region.extrude && have_equal_pixels(*entry.second.pixels, *pixels);
        });
        if (same != last) return same->second.pixels;
        known_.emplace(region.hash, Known{pixels, region.extrude});
        return pixels;
    }

  private:
    struct Known {
        SharedImage pixels;
        int32_t extrude;
    };
    std::mutex mutex_;
    std::unordered_multimap<uint64_t, Known> known_;
};

// Skins often keep tab.png beside the tab.9.png that was made of it, and most formats call both "tab".
void drop_twins_of_nine_patches(std::vector<std::vector<Loaded>> &loaded, const Format &format,
                                Notices &notices) {
    std::unordered_map<std::string, const Sprite *> patches;
    for (const std::vector<Loaded> &of_source : loaded)
        if (const Sprite *sprite = of_source.size() == 1 ? &of_source[0].sprite : nullptr;
            sprite && sprite->nine_slice && has_nine_patch_name(sprite->name))
            patches.emplace(bare_name(name_of(*sprite)), sprite);
    if (patches.empty()) return;
    for (std::vector<Loaded> &of_source : loaded) {
        if (of_source.size() != 1 || has_nine_patch_name(of_source[0].sprite.name)) continue;
        const Sprite &plain = of_source[0].sprite;
        const auto patch = patches.find(bare_name(name_of(plain)));
        if (patch == patches.end() ||
            format.frame_name(name_of(plain)) != format.frame_name(name_of(*patch->second)))
            continue;
        notices.omission(fmt::format("skipped {}: {} has its name in {}, and is a nine-patch",
                                     plain.source->path, patch->second->source->path, format.name));
        of_source.clear();
    }
}

// Regions are numbered in the order of the sources, whichever thread met them first.
Sprites number_regions(std::vector<std::vector<Loaded>> loaded) {
    Sprites result;
    std::unordered_map<const Image *, size_t> numbers;
    for (std::vector<Loaded> &of_source : loaded)
        for (Loaded &each : of_source) {
            const auto [number, is_new] = numbers.emplace(each.pixels.get(), result.regions.size());
            if (is_new) {
                result.regions.push_back(each.region);
                result.pixels.push_back(std::move(each.pixels));
            }
            result.regions[number->second].may_rotate &= each.region.may_rotate;
            each.sprite.region = number->second;
            result.sprites.push_back(std::move(each.sprite));
        }
    return result;
}

} // namespace

SpriteName name_of(const Sprite &sprite) {
    const SpriteSettings &settings = sprite.source->settings;
    return {sprite.name, sprite.nine_slice != nullptr, settings.animations,
            sprite.frame && sprite.frame->number > 0, settings.extension ? &*settings.extension : nullptr};
}

Sprites load_sprites(const std::vector<Source> &sources, const SheetJob &job, double scale,
                     std::vector<std::string> &faults, Notices &notices, const Workers &workers) {
    std::vector<std::vector<Loaded>> loaded(sources.size());
    std::vector<std::string> own_faults(sources.size());
    std::vector<CutNotes> notes(sources.size());
    std::atomic<size_t> count = 0;
    DistinctPixels distinct;
    workers.run("reading", sources.size(), [&](size_t i) {
        const Source &source = sources[i];
        const auto refuse_past_limit = [&] {
            if (count > kMaxSprites)
                throw Error("{}: there are more than {} sprites, which is the limit", source.path,
                            kMaxSprites);
        };
        try {
            notes[i] = cut_source(source, [&](Picture picture) {
                ++count;
                refuse_past_limit();
                if (scale != job.source_scale)
                    scale_picture(picture, scale / job.source_scale, job.scale_filter, source.path);
                Loaded &each = loaded[i].emplace_back(trim_picture(std::move(picture), source, job));
                if (job.dedupe) each.pixels = distinct.share(std::move(each.pixels), each.region);
            });
        } catch (const Error &error) {
            own_faults[i] = error.what();
        }
        refuse_past_limit();
    });
    std::ranges::move(own_faults, std::back_inserter(faults));
    drop_twins_of_nine_patches(loaded, *job.format, notices);
    Sprites result = number_regions(std::move(loaded));
    for (size_t i = 0; i < sources.size(); ++i) {
        if (!notes[i].remark.empty()) notices.remark(notes[i].remark);
        if (!notes[i].is_page) continue;
        result.pages.push_back(&sources[i]);
        notices.remark(passed_over_page(sources[i].path));
    }
    if (!sources.empty() && result.pages.size() == sources.size())
        faults.push_back(
            fmt::format("{}: this is a page of an atlas, and there is no other image", sources[0].path));
    return result;
}

} // namespace snug::tool
