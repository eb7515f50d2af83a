#include "sheet/arrange.h"

#include "support/error.h"
#include "support/packing.h"
#include "support/text.h"

#include <algorithm>

namespace snug::tool {

Layout arrange(const Sprites &sprites, const PackOptions &packing, ProgressBar &progress) {
    std::vector<Size> sizes(sprites.regions.size());
    std::ranges::transform(sprites.regions, sizes.begin(), &Image::size);
    Layout layout = pack_with_progress(sizes, packing, progress);
    if (!layout) {
        const auto sprite = std::ranges::find(sprites.sprites, layout.error_item(), &Sprite::region);
        throw Error("{}: {}", sprite->source->path.string(), layout.error_text());
    }
    const auto is_left_out = [&](const Sprite &sprite) { return layout[sprite.region].page < 0; };
    if (layout.left_out_count() > 0)
        throw Error("{}: no room on {} (left out: {}); {}",
                    std::ranges::find_if(sprites.sprites, is_left_out)->source->path.string(),
                    counted(layout.pages().size(), "page"),
                    counted(size_t(std::ranges::count_if(sprites.sprites, is_left_out)), "sprite"),
                    advice_for_more_room(packing));
    for (const Size page : layout.pages())
        if (int64_t{page.w} * page.h > kMostPixels)
            throw Error("a page of {}x{} is over the limit of {} pixels; choose a smaller page size", page.w,
                        page.h, kMostPixels);
    return layout;
}

Atlas describe_atlas(const Sprites &sprites, const Layout &layout, const OutputNames &names) {
    Atlas atlas;
    for (const Size size : layout.pages())
        atlas.pages.push_back(
            {fs::path(names.image_name(atlas.pages.size(), layout.pages().size())).stem().string(),
             size,
             {}});
    for (const Sprite &sprite : sprites.sprites) {
        const Placement &at = layout[sprite.region];
        atlas.pages[size_t(at.page)].frames.push_back(
            {sprite.source->name, at.x, at.y, at.rotated, sprite.source_size, sprite.kept});
    }
    return atlas;
}

} // namespace snug::tool
