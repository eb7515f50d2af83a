#include "imaging/decoder.h"
#include "imaging/encoders.h"
#include "imaging/smooth_fill.h"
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

// Alpha is lossless at any quality, and `exact` keeps the colour under it.
std::string encode_webp_pixels(const Image &image, int32_t quality) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture) ||
        (quality == 0 && !WebPConfigLosslessPreset(&config, kWebpLevel)))
        throw Error("libwebp is not the version that snugpack was built with");
    const std::unique_ptr<WebPPicture, void (*)(WebPPicture *)> owner(&picture, WebPPictureFree);
    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter *)> memory(&writer,
                                                                                 WebPMemoryWriterClear);
    config.exact = 1;
    if (quality > 0) {
        config.quality = float(quality);
        config.use_sharp_yuv = 1;
        config.thread_level = 1; // alpha beside colour, which changes no byte
    }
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

// The mark is a chunk of our own.
std::string encode_webp(WholePage &page) {
    Image &image = page.pixels;
    const Encoding &encoding = page.encoding;
    if (std::max(image.size().w, image.size().h) > kMaxWebpSide)
        throw Error("a page of {}x{} is over WebP's limit of {} on a side; choose a smaller page size",
                    image.size().w, image.size().h, kMaxWebpSide);
    if (encoding.is_lossy() &&
        (encoding.channels == Channels::kStraight || encoding.channels == Channels::kBled))
        fill_clear_smoothly(image);
    const std::string pixels = encode_webp_pixels(image, encoding.quality);
    const WebPData plain = view_of(pixels);
    const WebPData chunk = view_of(page.mark);
    const Mux mux(WebPMuxCreate(&plain, 0), WebPMuxDelete);
    WebPData whole{};
    const std::unique_ptr<WebPData, void (*)(WebPData *)> owner(&whole, WebPDataClear);
    if (!mux || WebPMuxSetChunk(mux.get(), kWebpMarkTag, &chunk, 0) != WEBP_MUX_OK ||
        WebPMuxAssemble(mux.get(), &whole) != WEBP_MUX_OK)
        throw std::bad_alloc();
    return {reinterpret_cast<const char *>(whole.bytes), whole.size};
}

} // namespace

extern constexpr Encoder kWebpEncoder{.name = "webp",
                                      .title = "WebP",
                                      .extension = ".webp",
                                      .media_type = "image/webp",
                                      .encode = encode_webp,
                                      .usual_quality = 0};

} // namespace snug::tool
