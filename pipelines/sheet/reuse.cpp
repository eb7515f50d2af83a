#include "pipelines/sheet/reuse.h"

#include "support/hash.h"

namespace snug::tool {

// A sum, so that the order of the patches does not matter.
uint64_t content_hash(const PagePlan &page, const Encoder &encoder) {
    const auto row = int32_t(std::ranges::find(encoders(), &encoder) - encoders().begin());
    uint64_t sum = Hash().add(page.mark).add(row).add(page.size).value();
    for (const Patch &patch : page.patches)
        sum += Hash().add(patch.hash).add(patch.place.x).add(patch.place.y).add(patch.turn).value();
    return sum;
}

void reuse_page(PagePlan &page, const StoredPage &before, const std::function<std::string()> &read,
                const SheetCache &cache, const Encoder &encoder) {
    const bool is_same_page = before.content == content_hash(page, encoder);
    const std::vector<BandFacts> known = cache.find_bands(before.file);
    if (!is_same_page && (known.empty() || !encoder.split)) return;
    std::string file = read();
    if (Hash().add(file).value() != before.file) return;

    const std::vector<std::string_view> parts =
        is_same_page ? std::vector<std::string_view>() : encoder.split(file);
    for (size_t i = 0; i < std::min(known.size(), page.bands.size()); ++i) {
        Band &band = page.bands[i];
        const bool has_bytes = is_same_page || (known[i].checksum != 0 && parts.size() == known.size());
        if (!has_bytes || known[i].content != band.facts.content) continue;
        band.facts = known[i];
        band.is_done = true;
        if (!is_same_page) band.bytes = parts[i];
    }
    if (is_same_page) page.known_bytes = std::move(file);
}

} // namespace snug::tool
