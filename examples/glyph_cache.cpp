// Draws text through a glyph cache: FreeType rasterises a glyph only when the cache lacks it. The "texture"
// and the "screen" are plain arrays here; a renderer would upload and draw quads at the same two places.
//
// usage: glyph_cache FONT.ttf OUT.pgm [TEXTURE_SIDE]
#include <snugpack/cache.hpp>

#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace {

struct Canvas {
    int w, h;
    std::vector<unsigned char> pixels = std::vector<unsigned char>(size_t(w) * size_t(h));

    unsigned char &at(int x, int y) { return pixels[size_t(y) * size_t(w) + size_t(x)]; }
};

struct Metrics {
    int w, h, left, top, advance;
};

class TextRenderer {
  public:
    TextRenderer(FT_Face face, int side)
        : face_(face), cache_(side, side, {.padding = 1}), texture_{side, side} {}

    snug::Cache &cache() { return cache_; }

    void draw(std::string_view text, unsigned size, int x, int baseline, Canvas &screen) {
        for (const char letter : text) {
            const uint64_t key = uint64_t{size} << 32 | FT_Get_Char_Index(face_, FT_ULong(letter));
            const Metrics glyph = metrics_of(key);
            const snug::Lookup found = cache_.get(key, glyph.w, glyph.h);
            if (found.needs_upload()) upload(rasterise(key), found.rect);
            if (found) blend(found.rect, x + glyph.left, baseline - glyph.top, screen);
            x += glyph.advance;
        }
    }

  private:
    const FT_Bitmap &rasterise(uint64_t key) {
        FT_Set_Pixel_Sizes(face_, 0, FT_UInt(key >> 32));
        FT_Load_Glyph(face_, FT_UInt(key), FT_LOAD_RENDER | FT_LOAD_NO_BITMAP);
        return face_->glyph->bitmap;
    }

    // Layout needs these whether or not the pixels are cached.
    Metrics metrics_of(uint64_t key) {
        if (const auto known = metrics_.find(key); known != metrics_.end()) return known->second;
        const FT_Bitmap &bitmap = rasterise(key);
        const FT_GlyphSlotRec &slot = *face_->glyph;
        return metrics_[key] = {int(bitmap.width), int(bitmap.rows), slot.bitmap_left, slot.bitmap_top,
                                int(slot.advance.x / 64)};
    }

    void upload(const FT_Bitmap &bitmap, snug_rect to) {
        for (int y = 0; y < to.h; ++y)
            std::copy_n(bitmap.buffer + y * bitmap.pitch, to.w, &texture_.at(to.x, to.y + y));
    }

    void blend(snug_rect from, int left, int top, Canvas &screen) {
        for (int y = std::max(0, -top); y < std::min(from.h, screen.h - top); ++y)
            for (int x = std::max(0, -left); x < std::min(from.w, screen.w - left); ++x)
                screen.at(left + x, top + y) =
                    std::max(screen.at(left + x, top + y), texture_.at(from.x + x, from.y + y));
    }

    FT_Face face_;
    snug::Cache cache_;
    Canvas texture_;
    std::unordered_map<uint64_t, Metrics> metrics_;
};

} // namespace

int main(int argc, char **argv) {
    const int side = argc > 3 ? std::atoi(argv[3]) : 256;
    if (argc < 3 || side < 1 || side > 8192) {
        std::cerr << "usage: glyph_cache FONT.ttf OUT.pgm [TEXTURE_SIDE]\n";
        return 2;
    }
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    if (FT_Init_FreeType(&library) != 0 || FT_New_Face(library, argv[1], 0, &face) != 0) {
        std::cerr << argv[1] << ": cannot open it as a font\n";
        return 1;
    }

    // One line per frame, zooming in and out again.
    TextRenderer renderer(face, side);
    Canvas screen{900, 1100};
    for (int frame = 0, baseline = 0; frame < 41; ++frame, renderer.cache().next_frame()) {
        const int size = 34 - std::abs(frame - 20);
        baseline += size + 2;
        renderer.draw("Sphinx of black quartz, judge my vow! 0123456789", unsigned(size), 4, baseline,
                      screen);
    }

    std::ofstream out(argv[2], std::ios::binary);
    out << "P5 " << screen.w << ' ' << screen.h << " 255\n";
    out.write(reinterpret_cast<const char *>(screen.pixels.data()), std::streamsize(screen.pixels.size()));
    const snug::CacheStats stats = renderer.cache().stats();
    std::cout << stats.hits << " hits, " << stats.uploads << " uploads, " << stats.evictions
              << " evictions\n";
    FT_Done_FreeType(library);
    return out.flush() ? 0 : 1;
}
