#ifdef SNUGPACK_HAS_ASTC

#include "imaging/gpu/block_format.h"
#include "support/error.h"

#include <astcenc.h>

namespace snug::tool {
namespace {

void check_astc(astcenc_error status) {
    if (status == ASTCENC_ERR_OUT_OF_MEM) throw std::bad_alloc();
    if (status != ASTCENC_SUCCESS) throw Error("cannot encode ASTC: {}", astcenc_get_error_string(status));
}

} // namespace

BlockCompressor make_astc_compressor(const Encoding &encoding) {
    const auto side = unsigned(encoding.blocks->side);
    const unsigned flags = encoding.channels == Channels::kBled ? ASTCENC_FLG_USE_ALPHA_WEIGHT : 0;
    astcenc_config config{};
    check_astc(astcenc_config_init(encoding.has_srgb_format ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR, side,
                                   side, 1, ASTCENC_PRE_FAST, flags | ASTCENC_FLG_SELF_DECOMPRESS_ONLY,
                                   &config));
    astcenc_context *made = nullptr;
    check_astc(astcenc_context_alloc(&config, 1, &made));
    const std::shared_ptr<astcenc_context> context(made, astcenc_context_free);
    return [context](const Image &rows, std::span<uint8_t> out) {
        constexpr astcenc_swizzle kAsStored{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
        void *slice = const_cast<Pixel *>(rows.pixels().data());
        astcenc_image image{unsigned(rows.size().w), unsigned(rows.size().h), 1, ASTCENC_TYPE_U8, &slice};
        check_astc(astcenc_compress_image(context.get(), &image, &kAsStored, out.data(), out.size(), 0));
    };
}

} // namespace snug::tool

#endif
