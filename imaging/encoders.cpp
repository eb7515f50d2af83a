#include "imaging/encoders.h"

#include "imaging/gpu/block_format.h"
#include "support/hash.h"

#include <array>

namespace snug::tool {

// State files hold a hash of a row's number, so new rows go at the end.
// clang-format off
#define ENCODERS(ROW) \
    ROW(kPngEncoder) \
    ROW(kWebpEncoder) \
    ROW(kJpegEncoder) \
    ROW(kKtx2Encoder) \
    ROW(kDdsEncoder) \
    /* end of the table */
// clang-format on

#define DECLARE_ENCODER(name) extern const Encoder name;
ENCODERS(DECLARE_ENCODER)

std::span<const Encoder *const> encoders() {
#define LIST_ENCODER(name) &(name),
    static constexpr std::array kRows{ENCODERS(LIST_ENCODER)};
    return kRows;
}

bool Encoding::has_full_alpha() const {
    return encoder->has_alpha && !(blocks && blocks->kind == BlockKind::kBc1);
}

uint64_t Encoding::hash() const {
    if (colors == 0 && !is_lossy() && !background) return 0;
    Hash all;
    all.add(colors)
        .add(dithers)
        .add(quality)
        .add(blocks ? blocks->name : "")
        .add(has_mipmaps)
        .add(has_srgb_format);
    return all.add(background.value_or(Pixel{})).add(channels).value();
}

} // namespace snug::tool
