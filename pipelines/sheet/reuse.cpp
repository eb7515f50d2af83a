#include "pipelines/sheet/reuse.h"

#include "support/hash.h"

namespace snug::tool {

// A sum, so that the order of the patches does not matter.
uint64_t content_hash(const PagePlan &page, const Encoding &encoding) {
    const auto row = int32_t(std::ranges::find(encoders(), encoding.encoder) - encoders().begin());
    uint64_t sum = Hash().add(page.mark).add(row).add(page.size).value() + encoding.hash();
    for (const Patch &patch : page.patches)
        sum += Hash().add(patch.hash).add(patch.place.x).add(patch.place.y).add(patch.turn).value();
    return sum;
}

void reuse_page(PagePlan &page, const StoredPage &before, const std::function<std::string()> &read,
                const SheetCache &cache, const Encoding &encoding) {
    const bool is_same_page = before.content == content_hash(page, encoding);
    const std::vector<BandFacts> known = cache.find_bands(before.file);
    if (!is_same_page && (known.empty() || !encoding.is_banded())) return;
    std::string file = read();
    if (Hash().add(file).value() != before.file) return;

    const std::vector<std::string_view> parts =
        is_same_page ? std::vector<std::string_view>() : encoding.encoder->bands->split(file);
    for (size_t i = 0; i < std::min(known.size(), page.bands.size()); ++i) {
        Band &band = page.bands[i];
        const bool has_bytes = is_same_page || (known[i].checksum != 0 && parts.size() == known.size());
        if (!has_bytes || known[i].content != band.facts.content) continue;
        band.facts = known[i];
        band.is_done = true;
        if (!is_same_page) band.bytes = parts[i];
    }
    if (!is_same_page) return;
    if (Band &whole = page.bands[0]; !encoding.is_banded() && !whole.is_done) {
        whole.facts.pixel_hash = encoding.is_lossy()
                                     ? hash_of_lossy_file(file)
                                     : hash_rows(ImageFile(memory_stream({}, file)).read_still());
        whole.is_done = true;
    }
    page.known_bytes = std::move(file);
}

} // namespace snug::tool
