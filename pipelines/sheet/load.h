// From sources to trimmed sprites at every scale. Each source is read once, or not at all if the cache knows
// it.
#pragma once

#include "pipelines/sheet/cache.h"
#include "support/context.h"

namespace snug::tool {

struct LoadSettings {
    std::vector<double> factors; // each scale over that of the sources
    ScaleFilter filter;
    TrimSettings trim;
    Values companions; // their suffixes

    uint64_t hash() const;
};

// What was read of a source is not what the cache said.
struct StaleCache : std::exception {};

class Loader {
  public:
    // `cache` gets the sources that are read. It is null if none is kept.
    Loader(const Reader &reader, LoadSettings settings, SheetCache *cache, const Context &context)
        : reader_(reader), settings_(std::move(settings)), cache_(cache), context_(context) {}

    // One for each. A source that cannot be used has a fault.
    std::vector<LoadedSource> load(std::span<const SpriteSource> sources) const;

    // Reads the pixels that the cache stood in for, of the regions that are wanted. There is an entry for
    // each scale. Throws StaleCache.
    struct Wanted {
        Sprites &sprites;
        std::vector<bool> regions;
    };
    void fill_in_pixels(std::span<const Wanted> wanted) const;

  private:
    const Reader &reader_;
    LoadSettings settings_;
    SheetCache *cache_;
    const Context &context_;
};

} // namespace snug::tool
