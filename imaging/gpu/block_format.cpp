#include "imaging/gpu/block_format.h"

#include "imaging/gpu/mipmaps.h"
#include "imaging/pixels.h"

#include <algorithm>
#include <array>
#include <mutex>

namespace snug::tool {
namespace {

#ifdef SNUGPACK_HAS_ASTC
constexpr auto kMakeAstc = make_astc_compressor;
#else
constexpr auto kMakeAstc = nullptr;
#endif

constexpr BlockFormat kAstc4{"astc-4x4", BlockKind::kAstc, 4, 16, 157, 134, kMakeAstc};
constexpr BlockFormat kAstc6{"astc-6x6", BlockKind::kAstc, 6, 16, 165, 150, kMakeAstc};
constexpr BlockFormat kAstc8{"astc-8x8", BlockKind::kAstc, 8, 16, 171, 162, kMakeAstc};
constexpr BlockFormat kBc1{"bc1", BlockKind::kBc1, 4, 8, 133, 71, make_bc_compressor};
constexpr BlockFormat kBc3{"bc3", BlockKind::kBc3, 4, 16, 137, 77, make_bc_compressor};

// A compressor is slow to set up, so there are only as many as threads.
class CompressorPool {
  public:
    explicit CompressorPool(const Encoding &encoding) : encoding_(encoding) {}

    void compress(const Image &rows, std::span<uint8_t> out) {
        BlockCompressor compressor = take_idle();
        if (!compressor) compressor = encoding_.blocks->make_compressor(encoding_);
        compressor(rows, out);
        const std::lock_guard lock(mutex_);
        idle_.push_back(std::move(compressor));
    }

  private:
    BlockCompressor take_idle() {
        const std::lock_guard lock(mutex_);
        if (idle_.empty()) return {};
        BlockCompressor last = std::move(idle_.back());
        idle_.pop_back();
        return last;
    }

    const Encoding &encoding_;
    std::mutex mutex_;
    std::vector<BlockCompressor> idle_;
};

} // namespace

std::span<const BlockFormat *const> block_formats() {
    static constexpr std::array kRows{&kAstc4, &kAstc6, &kAstc8, &kBc1, &kBc3};
    return kRows;
}

std::vector<std::string> compress_levels(WholePage &page) {
    const BlockFormat &format = *page.encoding.blocks;
    std::vector<Image> levels;
    levels.push_back(std::move(page.pixels));
    while (page.encoding.has_mipmaps && levels.back().pixels().size() > 1)
        levels.push_back(next_mip_level(levels.back(), page.encoding.channels));

    std::vector<std::string> files;
    std::vector<std::pair<size_t, int32_t>> block_rows; // a level, and the top in it
    for (const Image &level : levels) {
        for (int32_t top = 0; top < level.size().h; top += format.side)
            block_rows.emplace_back(files.size(), top);
        files.emplace_back(format.bytes_for(level.size()), '\0');
    }
    CompressorPool pool(page.encoding);
    page.context.run("writing", block_rows.size(), [&](size_t i) {
        const auto [level, top] = block_rows[i];
        const Size size = levels[level].size();
        Image rows = Image::unfilled({size.w, std::min(format.side, size.h - top)});
        blit(levels[level], Turn::kNone, 0, -top, rows);
        pool.compress(rows, {reinterpret_cast<uint8_t *>(&files[level][format.bytes_for({size.w, top})]),
                             format.bytes_for(rows.size())});
    });
    return files;
}

} // namespace snug::tool
