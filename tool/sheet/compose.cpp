#include "sheet/compose.h"

#include "image/pixels.h"
#include "image/png_write.h"

namespace snug::tool {
namespace {

struct Band {
    int32_t top;
    Size size;
    std::vector<size_t> regions; // that reach into it
};

struct BandPlan {
    std::vector<Band> bands;
    std::vector<size_t> page_starts; // and the end of the last
};

BandPlan plan_bands(const Sprites &sprites, const Layout &layout) {
    BandPlan plan{{}, {0}};
    for (const Size page : layout.pages()) {
        const int32_t height = png_band_height(page.w);
        for (int32_t top = 0; top < page.h; top += height)
            plan.bands.push_back({top, {page.w, std::min(height, page.h - top)}, {}});
        plan.page_starts.push_back(plan.bands.size());
    }
    for (size_t region = 0; region < layout.size(); ++region) {
        const Placement &at = layout[region];
        const Size size = sprites.regions[region].size();
        const int32_t height = png_band_height(layout.pages()[size_t(at.page)].w);
        const int32_t last_row = at.y + (at.rotated ? size.w : size.h) - 1;
        for (int32_t band = at.y / height; band <= last_row / height; ++band)
            plan.bands[plan.page_starts[size_t(at.page)] + size_t(band)].regions.push_back(region);
    }
    return plan;
}

} // namespace

std::vector<OutputFile> compose_pages(const Sprites &sprites, const Layout &layout, const OutputNames &names,
                                      const Workers &workers) {
    const BandPlan plan = plan_bands(sprites, layout);
    std::vector<PngBand> encoded(plan.bands.size());
    workers.run("writing", encoded.size(), [&](size_t i) {
        const Band &band = plan.bands[i];
        Image rows(band.size);
        for (const size_t region : band.regions)
            blit(sprites.regions[region], layout[region].rotated, layout[region].x,
                 layout[region].y - band.top, rows);
        encoded[i] = encode_png_band(rows);
    });

    std::vector<OutputFile> files;
    for (size_t page = 0; page < layout.pages().size(); ++page) {
        const auto bands = std::span(encoded).subspan(plan.page_starts[page],
                                                      plan.page_starts[page + 1] - plan.page_starts[page]);
        files.push_back({names.page_stem(page, layout.pages().size()) + ".png",
                         join_png(layout.pages()[page], bands, OutputNames::kMarkKeyword, names.mark())});
        for (PngBand &band : bands) std::string().swap(band.deflated);
    }
    return files;
}

} // namespace snug::tool
