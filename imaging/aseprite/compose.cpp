#include "imaging/aseprite/compose.h"

#include "imaging/aseprite/fields.h"
#include "imaging/aseprite/row_reader.h"

#include <bit>
#include <utility>

namespace snug::tool::aseprite {
namespace {

// The part of a cel's side that lies on the canvas, counted from the canvas's edge.
struct Overlap {
    Overlap(int64_t start, int64_t length, int32_t side)
        : begin(int32_t(std::clamp<int64_t>(start, 0, side))),
          end(int32_t(std::clamp<int64_t>(start + length, 0, side))) {}

    size_t length() const { return size_t(end - begin); }

    int32_t begin, end;
};

struct ColourReader {
    ColourMode mode;
    const Palette &palette;

    Pixel at(std::string_view pixels, size_t index) const {
        const auto byte = [&](size_t i) { return uint8_t(pixels[index * size_t(mode) + i]); };
        if (mode == ColourMode::kIndexed) return palette[byte(0)];
        if (mode == ColourMode::kGrey) return {byte(0), byte(0), byte(0), byte(1)};
        return {byte(0), byte(1), byte(2), byte(3)};
    }
};

struct TileReader {
    const Tileset &tileset;
    std::string_view pixels;
    TileMasks masks;
    ColourReader colours;

    // Clear for the empty tile, and for one that the tileset lacks.
    Pixel at(uint32_t entry, int32_t x, int32_t y) const {
        const auto [w, h] = tileset.tile;
        if (entry & masks.flip_x) x = w - 1 - x;
        if (entry & masks.flip_y) y = h - 1 - y;
        if (entry & masks.transpose) std::swap(x, y);
        if (entry == (tileset.has_empty_zero ? 0 : UINT32_MAX) || x >= w || y >= h) return {};
        const uint64_t number = (entry & masks.number) >> std::countr_zero(masks.number);
        const uint64_t index = (number * uint64_t(h) + uint64_t(y)) * uint64_t(w) + uint64_t(x);
        return index < pixels.size() / size_t(colours.mode) ? colours.at(pixels, size_t(index)) : Pixel{};
    }
};

} // namespace

Composer::Composer(const Document &document)
    : document_(document), order_(document),
      shows_background_(std::ranges::any_of(
          document.layers, [](const Layer &layer) { return layer.is_background && layer.is_shown; })) {}

uint64_t Composer::cost_of(const Frame &frame) const {
    // Starting on a row costs as much as some of its pixels.
    constexpr uint64_t kCostOfRow = 8;
    const Size size = document_.size;
    const uint64_t area = uint64_t(size.w) * uint64_t(size.h);
    uint64_t cost = area, held = area;
    for (const auto &[kind, layer, cel] : order_.steps_of(frame)) {
        if (kind == DrawStep::Kind::kOpenGroup) {
            refuse_over(document_.name, held += area, kMaxPixels, "pixels in groups within each other");
        } else if (kind == DrawStep::Kind::kCloseGroup) {
            held -= area;
            cost += area;
        } else {
            const Size item = cel->tiles ? tileset_of(*layer).tile : Size{1, 1};
            const uint64_t blended = uint64_t{Overlap(cel->x, cel->rows.w * item.w, size.w).length()} *
                                     Overlap(cel->y, cel->rows.h * item.h, size.h).length();
            cost += std::max(blended, (uint64_t(cel->rows.w) + kCostOfRow) * uint64_t(cel->rows.h));
        }
    }
    return cost;
}

Image Composer::compose(const Frame &frame) {
    std::vector<Image> canvases; // the frame's, and one for each open group
    canvases.emplace_back(document_.size);
    // The clear index shows what is below it. Below a background is that index's own colour.
    Palette palette = *frame.palette;
    const Pixel hidden_colour = std::exchange(palette[document_.clear_index], Pixel{});
    if (document_.colours == ColourMode::kIndexed && shows_background_)
        std::ranges::fill(canvases.back().pixels(), hidden_colour);

    for (const auto &[kind, layer, cel] : order_.steps_of(frame)) {
        if (kind == DrawStep::Kind::kOpenGroup) {
            canvases.emplace_back(document_.size);
        } else if (kind == DrawStep::Kind::kCloseGroup) {
            blend_row(canvases.back().pixels(), layer->mode, layer->opacity, canvases.end()[-2].pixels());
            canvases.pop_back();
        } else {
            draw_cel(*layer, *cel, palette, canvases.back());
        }
    }
    return std::move(canvases.back());
}

const Tileset &Composer::tileset_of(const Layer &layer) const {
    const auto found = document_.tilesets.find(layer.tileset);
    if (found == document_.tilesets.end()) throw_damaged(document_.name, "a layer's tileset is missing");
    return found->second;
}

const std::string &Composer::pixels_of(const Tileset &tileset) {
    if (!tileset.pixels)
        throw Error("{}: a layer's tiles are in another file, which is not read; embed the tileset",
                    document_.name);
    const auto [entry, is_new] = tile_pixels_.try_emplace(&tileset);
    std::string &pixels = entry->second;
    if (is_new)
        read_rows(document_.name, *tileset.pixels, [&](int64_t, std::string_view row) { pixels += row; });
    return pixels;
}

void Composer::draw_cel(const Layer &layer, const Cel &cel, const Palette &palette, Image &canvas) {
    const ColourReader colours{document_.colours, palette};
    std::optional<TileReader> tiles;
    if (cel.tiles)
        tiles.emplace(TileReader{tileset_of(layer), pixels_of(tileset_of(layer)), *cel.tiles, colours});
    const Size item = tiles ? tiles->tileset.tile : Size{1, 1};
    const Overlap across(cel.x, cel.rows.w * item.w, canvas.size().w);
    const int opacity = multiply(cel.opacity, layer.opacity);
    std::vector<Pixel> line(across.length());

    const auto fill_line = [&](std::string_view row, int32_t y_in_item) {
        int32_t x = across.begin - cel.x;
        for (Pixel &pixel : line) {
            const size_t entry_size = cel.rows.item_size;
            pixel = tiles ? tiles->at(little_endian(row.substr(size_t(x / item.w) * entry_size, entry_size)),
                                      x % item.w, y_in_item)
                          : colours.at(row, size_t(x));
            ++x;
        }
    };
    read_rows(document_.name, cel.rows, [&](int64_t number, std::string_view row) {
        const int64_t top = cel.y + number * item.h;
        const Overlap down(top, item.h, canvas.size().h);
        for (int32_t y = down.begin; y < down.end && !line.empty(); ++y) {
            fill_line(row, int32_t(y - top));
            blend_row(line, layer.mode, opacity, canvas.row(y).subspan(size_t(across.begin)));
        }
    });
}

} // namespace snug::tool::aseprite
