#include "imaging/decoder.h"
#include "imaging/encoders.h"
#include "support/error.h"

#include <webp/encode.h>
#include <webp/mux.h>

namespace snug::tool {
namespace {

constexpr int32_t kMaxWebpSide = 16383;
// Higher levels save a few per cent, in several times the time.
constexpr int kWebpLevel = 2;

using Mux = std::unique_ptr<WebPMux, void (*)(WebPMux *)>;

WebPData view_of(std::string_view bytes) {
    return {reinterpret_cast<const uint8_t *>(bytes.data()), bytes.size()};
}

std::string encode_webp_pixels(const Image &image) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPConfigLosslessPreset(&config, kWebpLevel) ||
        !WebPPictureInit(&picture))
        throw Error("libwebp is not the version that snugpack was built with");
    const std::unique_ptr<WebPPicture, void (*)(WebPPicture *)> owner(&picture, WebPPictureFree);
    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter *)> memory(&writer,
                                                                                 WebPMemoryWriterClear);
    config.exact = 1;
    picture.use_argb = 1;
    picture.width = image.size().w;
    picture.height = image.size().h;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    if (!WebPPictureImportRGBA(&picture, &image.pixels().data()->r, picture.width * int(sizeof(Pixel))) ||
        !WebPEncode(&config, &picture))
        throw std::bad_alloc();
    return {reinterpret_cast<const char *>(writer.mem), writer.size};
}

// Lossless, also under alpha 0. The mark is a chunk of our own.
EncodedBand encode_webp(const Image &image, std::string_view mark) {
    if (std::max(image.size().w, image.size().h) > kMaxWebpSide)
        throw Error("a page of {}x{} is over WebP's limit of {} on a side; choose a smaller page size",
                    image.size().w, image.size().h, kMaxWebpSide);
    const std::string pixels = encode_webp_pixels(image);
    const WebPData plain = view_of(pixels);
    const WebPData chunk = view_of(mark);
    const Mux mux(WebPMuxCreate(&plain, 0), WebPMuxDelete);
    WebPData whole{};
    const std::unique_ptr<WebPData, void (*)(WebPData *)> owner(&whole, WebPDataClear);
    if (!mux || WebPMuxSetChunk(mux.get(), kWebpMarkTag, &chunk, 0) != WEBP_MUX_OK ||
        WebPMuxAssemble(mux.get(), &whole) != WEBP_MUX_OK)
        throw std::bad_alloc();
    return {{reinterpret_cast<const char *>(whole.bytes), whole.size}};
}

} // namespace

extern constexpr Encoder kWebpEncoder{"webp", "WebP", ".webp", "image/webp", encode_webp};

} // namespace snug::tool
