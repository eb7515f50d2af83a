// Bakes a font with stb_truetype and with Dear ImGui, on whichever stb_rect_pack.h RECT_PACK_HEADER names.
// For each it prints the rows of the texture in use, and a hash of all glyphs as read back from it.
#include RECT_PACK_HEADER

#include <imgui.h>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

namespace {

class Glyphs {
  public:
    Glyphs(const unsigned char *pixels, int width) : pixels_(pixels), width_(width) {}

    void read(int left, int top, int right, int bottom) {
        for (int y = top; y < bottom; ++y)
            for (int x = left; x < right; ++x) hash_ = hash_ * 31 + pixels_[y * width_ + x];
        rows_ = std::max(rows_, bottom);
    }
    void print(const char *consumer) const { std::printf("%s %d %u\n", consumer, rows_, hash_); }

  private:
    const unsigned char *pixels_;
    int width_;
    int rows_ = 0;
    uint32_t hash_ = 0;
};

// Latin, Greek and Cyrillic, each in a call of its own.
bool bake_with_truetype(const std::vector<unsigned char> &font, float size) {
    constexpr int kWidth = 512;
    constexpr int kHeight = 4096;
    std::vector<unsigned char> pixels(size_t{kWidth} * kHeight);
    stbtt_pack_context context;
    if (stbtt_PackBegin(&context, pixels.data(), kWidth, kHeight, 0, 1, nullptr) == 0) return false;
    std::vector<stbtt_packedchar> all;
    for (const auto &[first, count] : {std::pair(0xA0, 0x1B0), {0x391, 0x39}, {0x400, 0x100}}) {
        std::vector<stbtt_packedchar> range(static_cast<size_t>(count));
        if (stbtt_PackFontRange(&context, font.data(), 0, size, first, count, range.data()) == 0) break;
        all.insert(all.end(), range.begin(), range.end());
    }
    stbtt_PackEnd(&context);
    Glyphs glyphs(pixels.data(), kWidth);
    for (const stbtt_packedchar &glyph : all) glyphs.read(glyph.x0, glyph.y0, glyph.x1, glyph.y1);
    glyphs.print("stb_truetype");
    return all.size() == 0x1B0 + 0x39 + 0x100;
}

bool bake_with_imgui(const char *path, float size) {
    ImFontAtlas atlas;
    const ImFont *font = atlas.AddFontFromFileTTF(path, size, nullptr, atlas.GetGlyphRangesCyrillic());
    if (!atlas.Build()) return false;
    Glyphs glyphs(atlas.TexPixelsAlpha8, atlas.TexWidth);
    const auto column = [&](float u) { return int(u * float(atlas.TexWidth)); };
    const auto row = [&](float v) { return int(v * float(atlas.TexHeight)); };
    for (const ImFontGlyph &glyph : font->Glyphs)
        glyphs.read(column(glyph.U0), row(glyph.V0), column(glyph.U1), row(glyph.V1));
    glyphs.print("imgui");
    return true;
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    std::ifstream file(argv[1], std::ios::binary);
    const std::vector<unsigned char> font(std::istreambuf_iterator<char>(file), {});
    const float size = std::strtof(argv[2], nullptr);
    return !font.empty() && bake_with_truetype(font, size) && bake_with_imgui(argv[1], size) ? 0 : 1;
}
