#include "pipelines/sheet/load.h"

#include "pipelines/sheet/scale.h"
#include "support/error.h"
#include "support/hash.h"

#include <atomic>
#include <bit>
#include <mutex>

namespace snug::tool {
namespace {

// Equal pixels are dropped as soon as they are read, so a long run of equal frames takes the memory of one.
class DistinctPixels {
  public:
    void share(Trimmed &trimmed) {
        const std::lock_guard lock(mutex_);
        trimmed.pixels = known_.try_emplace(trimmed.digest, trimmed.pixels).first->second;
    }

  private:
    std::mutex mutex_;
    std::map<Digest, SharedImage> known_;
};

// `take` gets each sprite with the number of its scale.
ImportNotes read_sprites(const SpriteSource &source, const Reader &reader, const LoadSettings &settings,
                         const std::function<void(size_t, Trimmed)> &take) {
    return import_pictures(source, reader, [&](const Picture &picture) {
        for (size_t scale = 0; scale < settings.factors.size(); ++scale) {
            const double factor = settings.factors[scale];
            const Picture scaled =
                factor == 1 ? Picture() : scale_picture(picture, factor, settings.filter, source);
            take(scale, trim_picture(factor == 1 ? picture : scaled, source, settings.trim));
        }
    });
}

} // namespace

uint64_t LoadSettings::hash() const {
    Hash hash;
    for (const double factor : factors) hash.add(std::bit_cast<uint64_t>(factor));
    hash.add(filter).add(trim.may_trim).add(trim.premultiplies).add(trim.needs_opaque);
    return hash.add(print_list(companions)).value();
}

std::vector<LoadedSource> Loader::load(std::span<const SpriteSource> sources) const {
    std::vector<LoadedSource> loaded(sources.size());
    std::atomic<size_t> count = 0;
    DistinctPixels distinct;
    const uint64_t settings_hash = settings_.hash();
    context_.run("reading", sources.size(), [&](size_t i) {
        const SpriteSource &source = sources[i];
        const auto count_sprites = [&](size_t more) {
            if ((count += more) > kMaxSprites)
                throw Error("{}: there are more than {} sprites, which is the limit", source.path,
                            kMaxSprites);
        };
        const bool is_cached = cache_ && source.revision != 0;
        const uint64_t key = Hash()
                                 .add(settings_hash)
                                 .add(source.settings_hash)
                                 .add(source.name)
                                 .add(source.revision)
                                 .add(source.may_be_page)
                                 .value();
        LoadedSource &own = loaded[i];
        own.at_scale.resize(settings_.factors.size());
        if (is_cached && cache_->recall_source(key, source, own))
            return count_sprites(own.at_scale[0].size());
        try {
            own.notes = read_sprites(source, reader_, settings_, [&](size_t scale, Trimmed trimmed) {
                count_sprites(size_t(scale == 0));
                distinct.share(trimmed);
                own.at_scale[scale].push_back(std::move(trimmed));
            });
            if (is_cached) cache_->add_source(key, own);
        } catch (const Error &error) {
            own.fault = error.what();
        }
        count_sprites(0);
    });
    return loaded;
}

void Loader::fill_in_pixels(std::span<const Wanted> wanted) const {
    // By the number of a scale and a region's hash. Without dedupe, several regions can have one.
    using Gaps = std::multimap<std::pair<size_t, uint64_t>, size_t>;
    std::map<const SpriteSource *, Gaps> by_source;
    for (size_t scale = 0; scale < wanted.size(); ++scale) {
        const Sprites &sprites = wanted[scale].sprites;
        std::vector<bool> lacks = wanted[scale].regions;
        for (const Sprite &sprite : sprites.sprites) {
            if (!lacks[sprite.region] || sprites.pixels[sprite.region]) continue;
            lacks[sprite.region] = false;
            by_source[sprite.source].emplace(std::pair(scale, sprites.regions[sprite.region].hash),
                                             sprite.region);
        }
    }
    std::vector<std::pair<const SpriteSource *, Gaps>> tasks(by_source.begin(), by_source.end());
    const auto layers = int32_t(1 + settings_.companions.size());
    context_.run("reading", tasks.size(), [&](size_t i) {
        Gaps &gaps = tasks[i].second;
        try {
            read_sprites(*tasks[i].first, reader_, settings_, [&](size_t scale, const Trimmed &trimmed) {
                Sprites &sprites = wanted[scale].sprites;
                while (const auto gap = gaps.extract({scale, trimmed.digest.first})) {
                    const Size known = sprites.regions[gap.mapped()].size, real = trimmed.pixels->size();
                    if (known.w != real.w || known.h * layers != real.h) throw StaleCache();
                    sprites.pixels[gap.mapped()] = trimmed.pixels;
                }
            });
        } catch (const Error &) {
            throw StaleCache();
        }
        if (!gaps.empty()) throw StaleCache();
    });
}

} // namespace snug::tool
