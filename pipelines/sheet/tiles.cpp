#include "pipelines/sheet/tiles.h"

#include "pipelines/pages/compose.h"
#include "pipelines/pages/packing.h"
#include "pipelines/settings/values.h"
#include "support/error.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace snug::tool {
namespace {

// The pictures of one file stay in their order. The empty cells of a sheet that was cut up are no sprites,
// but keep their numbers.
std::vector<size_t> number_tiles(const std::vector<Sprite> &sprites) {
    std::vector<size_t> order(sprites.size()), numbers(sprites.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](size_t a, size_t b) {
        return is_naturally_less(sprites[a].source->name, sprites[b].source->name);
    });
    const SpriteSource *source = nullptr;
    size_t next = 0, first_of_source = 0;
    for (const size_t i : order) {
        const Sprite &sprite = sprites[i];
        if (std::exchange(source, sprite.source) != sprite.source) first_of_source = next;
        if (source->settings->grid && !sprite.frame) {
            const auto cell = parse_number<size_t>(frame_number(sprite.name), 0, kMaxSprites);
            next = std::max(next, first_of_source + cell.value_or(0));
        }
        if (next >= kMaxSprites)
            throw Error("{}: there are more than {} tiles, which is the limit", source->path, kMaxSprites);
        numbers[i] = next++;
    }
    return numbers;
}

// The region that a tile has room for.
Region fit_to_tiles(Sprites &sprites, Notices &notices) {
    Region tile{};
    for (const Region &region : sprites.regions) {
        tile.size = {std::max(tile.size.w, region.size.w), std::max(tile.size.h, region.size.h)};
        tile.extrude = std::max(tile.extrude, region.extrude);
    }
    std::vector<const Sprite *> smaller;
    for (const Sprite &sprite : sprites.sprites) {
        if (sprite.may_rotate) notices.omission("tiles are never rotated");
        Region &region = sprites.regions[sprite.region];
        region.tile_extrude = tile.extrude;
        if (region.size.w == tile.size.w && region.size.h == tile.size.h) continue;
        region.extrude = 0;
        smaller.push_back(&sprite);
    }
    if (smaller.empty()) return tile;
    const std::string &path = smaller[0]->source->path;
    notices.add(
        {tile.extrude > 0 ? NoticeKind::kOmission : NoticeKind::kRemark,
         fmt::format("{}: it is smaller than the {}x{} tiles, so it lies at the top left of its own{}{}",
                     path, tile.size.w, tile.size.h, tile.extrude > 0 ? " and is not extruded" : "",
                     smaller.size() > 1 ? fmt::format(" (likewise {} more)", smaller.size() - 1) : ""),
         path, ""});
    return tile;
}

// The largest number up to `limit` that passes, or 0. All below it must pass too.
template <class Test> int32_t largest_passing(int32_t limit, Test passes) {
    int32_t low = 0;
    while (low < limit) {
        const int32_t middle = low + (limit - low + 1) / 2;
        if (passes(middle))
            low = middle;
        else
            limit = middle - 1;
    }
    return low;
}

// The pages that grids of one tile need. The packer is asked, so that all its page rules hold.
class TilePages {
  public:
    TilePages(const Cells &cells, const Region &tile)
        : options_(cells.packing()), pitch_(cells.size_with_gap(tile)) {
        options_.effort = Effort::kFast;
        options_.rotate = false;
        options_.max_aspect = 0;
    }

    Size pitch() const { return pitch_; }

    // In the units of Cells; 0x0 if there is none.
    Size page_for(int32_t columns, int32_t rows) const {
        const int64_t width = int64_t{columns} * pitch_.w - options_.gap;
        const int64_t height = int64_t{rows} * pitch_.h - options_.gap;
        if (std::max(width, height) > SNUG_MAX_SIDE) return {};
        const Layout layout =
            refuse_general_fault(pack(std::array{Size{int32_t(width), int32_t(height)}}, options_));
        return layout && layout.left_out_count() == 0 ? layout.pages()[0] : Size{};
    }

    int32_t most_columns() const {
        return largest_passing(SNUG_MAX_SIDE, [&](int32_t columns) { return page_for(columns, 1).w > 0; });
    }
    int32_t most_rows(int32_t columns) const {
        return largest_passing(SNUG_MAX_SIDE, [&](int32_t rows) { return page_for(columns, rows).w > 0; });
    }

    // It fills the page's width, since engines count the columns from that.
    int32_t choose_columns(int32_t count) const {
        const int32_t rows = std::max(most_rows(1), 1), for_one_page = (count + rows - 1) / rows;
        const auto square = int32_t(std::ceil(std::sqrt(double(count) * pitch_.h / pitch_.w)));
        const int32_t wanted = options_.height != 0 ? 1 : std::min(square, count);
        const int32_t columns = std::min(std::max(wanted, for_one_page), most_columns());
        if (columns == 0) return 1;
        const Size page = page_for(columns, std::min(rows, (count + columns - 1) / columns));
        return std::max(columns, (page.w - 2 * options_.border + options_.gap) / pitch_.w);
    }

  private:
    PackOptions options_;
    Size pitch_;
};

} // namespace

Arrangement arrange_tiles(Sprites &sprites, int32_t columns, const Cells &cells, const Exporter &format,
                          Notices &notices) {
    const PackOptions &options = cells.packing();
    const int32_t unit = cells.unit();
    const Region tile = fit_to_tiles(sprites, notices);
    Arrangement made{assign_slots(sprites, cells, {}), {}, {}, false, {}, number_tiles(sprites.sprites)};
    const auto last = std::ranges::max_element(made.tile_numbers);
    const std::string &last_path = sprites.sprites[size_t(last - made.tile_numbers.begin())].source->path;
    const auto count = int32_t(*last + 1);

    const TilePages pages(cells, tile);
    if (columns == 0) columns = pages.choose_columns(count);
    const int32_t rows_per_page = pages.most_rows(columns), rows = (count + columns - 1) / columns;
    if (rows_per_page == 0)
        throw Error("{}: a page has room for {} of {}x{} tiles, not {}; raise {}{}", last_path,
                    counted(size_t(pages.most_columns()), "column"), tile.size.w, tile.size.h, columns,
                    page_flag(options), columns > 1 ? " or lower --tile-columns" : "");
    if (options.max_pages > 0 && rows > int64_t{rows_per_page} * options.max_pages)
        throw Error("{}: no room on {} of {} by {} tiles; raise {}", last_path,
                    counted(size_t(options.max_pages), "page"), columns, rows_per_page,
                    format.has_several_pages
                        ? "--max-pages or the page size"
                        : fmt::format("the page size, since {} has one page", format.name));
    for (int32_t left = rows; left > 0; left -= rows_per_page) {
        const Size page = pages.page_for(columns, std::min(left, rows_per_page));
        made.pages.push_back({page.w * unit, page.h * unit});
    }
    refuse_vast_pages(made.pages);

    const Size pitch = pages.pitch();
    made.places.resize(made.slots.slots.size());
    for (size_t i = 0; i < sprites.sprites.size(); ++i) {
        const auto number = int32_t(made.tile_numbers[i]);
        const int32_t row = number / columns, start = options.border;
        made.places[made.slots.of_sprite[i]] = {start + number % columns * pitch.w,
                                                start + row % rows_per_page * pitch.h, row / rows_per_page,
                                                false};
    }
    made.tiles = {tile.size,
                  {pitch.w * unit - tile.size.w, pitch.h * unit - tile.size.h},
                  options.border * unit + cells.inset(tile),
                  columns,
                  count};
    return made;
}

} // namespace snug::tool
