// What one build of an atlas tells the next, so that it need not decode or encode what has not changed. It
// holds no pixels: only each source's trimmed sprites, and hashes of each page's bands.
#pragma once

#include "pipelines/pages/compose.h"
#include "pipelines/sheet/import.h"
#include "pipelines/sheet/trim.h"

#include <mutex>
#include <unordered_map>

namespace snug::tool {

struct LoadedSource {
    std::vector<std::vector<Trimmed>> at_scale;
    ImportNotes notes{};
    std::string fault{};
};

// For any thread.
class SheetCache {
  public:
    // `text` must outlive this. If it is damaged or of another release, the cache is empty.
    explicit SheetCache(std::string_view text);

    // Fills in `loaded`, which must have its scales, without pixels. What it recalls stays in the cache.
    bool recall_source(uint64_t key, const SpriteSource &source, LoadedSource &loaded);
    void add_source(uint64_t key, const LoadedSource &loaded);

    // `file` is the hash of a page's bytes.
    std::vector<BandFacts> find_bands(uint64_t file) const;
    void add_bands(uint64_t file, std::span<const BandFacts> bands);

    // What was recalled or added. It has no zero byte.
    std::string text() const;

  private:
    void keep(uint64_t key, std::string entry);

    std::unordered_map<uint64_t, std::string_view> old_;
    std::mutex mutex_;
    std::map<uint64_t, std::string> new_;
};

// The text of a cache with these lines.
std::string sealed_cache(std::string_view lines);

} // namespace snug::tool
