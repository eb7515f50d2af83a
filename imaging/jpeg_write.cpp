#include "imaging/jpeg_write.h"

#include "imaging/encoders.h"
#include "imaging/jpeg_errors.h"
#include "imaging/smooth_fill.h"
#include "support/error.h"

namespace snug::tool {
namespace {

static_assert(kLongestJpegSide == JPEG_MAX_DIMENSION);

// Not jpeg_mem_dest, which loses track of its buffer after an error.
struct StringDestination : jpeg_destination_mgr {
    StringDestination() : jpeg_destination_mgr() {
        init_destination = [](j_compress_ptr jpeg) { grow(jpeg); };
        empty_output_buffer = grow;
        term_destination = [](j_compress_ptr /*jpeg*/) {};
    }

    static boolean grow(j_compress_ptr jpeg) {
        constexpr size_t kStep = size_t{1} << 16;
        auto &self = *static_cast<StringDestination *>(jpeg->dest);
        self.bytes.resize(self.bytes.size() + kStep);
        self.next_output_byte = reinterpret_cast<JOCTET *>(&self.bytes[self.bytes.size() - kStep]);
        self.free_in_buffer = kStep;
        return TRUE;
    }

    std::string bytes;
};

std::string encode_jpeg_page(WholePage &page) {
    const Size size = page.pixels.size();
    if (std::max(size.w, size.h) > kLongestJpegSide)
        throw Error("a page of {}x{} is over JPEG's limit of {} on a side; choose a smaller page size",
                    size.w, size.h, kLongestJpegSide);
    // Only the room between the sprites is clear.
    if (!page.encoding.background) fill_clear_smoothly(page.pixels);
    return encode_jpeg(page.pixels, page.encoding.quality, std::string(kJpegMarkPrefix).append(page.mark));
}

} // namespace

extern constexpr Encoder kJpegEncoder{.name = "jpeg",
                                      .title = "JPEG",
                                      .extension = ".jpg",
                                      .media_type = "image/jpeg",
                                      .encode = encode_jpeg_page,
                                      .has_alpha = false,
                                      .usual_quality = 90};

std::string encode_jpeg(const Image &image, int quality, std::string_view comment, int32_t dpi) {
    JpegErrors errors;
    StringDestination out;
    jpeg_compress_struct jpeg{};
    jpeg.err = &errors;
    const std::unique_ptr<jpeg_compress_struct, decltype(&jpeg_destroy_compress)> owner(
        &jpeg, jpeg_destroy_compress);
    const bool is_done = errors.run([&] {
        jpeg_create_compress(&jpeg);
        jpeg.dest = &out;
        jpeg.image_width = JDIMENSION(image.size().w);
        jpeg.image_height = JDIMENSION(image.size().h);
        jpeg.input_components = sizeof(Pixel);
        jpeg.in_color_space = JCS_EXT_RGBX;
        jpeg_set_defaults(&jpeg);
        jpeg_set_quality(&jpeg, quality, TRUE);
        if (quality >= 90) jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
        if (dpi > 0) {
            jpeg.density_unit = 1; // inches
            jpeg.X_density = jpeg.Y_density = UINT16(dpi);
        }
        jpeg_start_compress(&jpeg, TRUE);
        jpeg_write_marker(&jpeg, JPEG_COM, reinterpret_cast<const JOCTET *>(comment.data()),
                          unsigned(comment.size()));
        for (int32_t y = 0; y < image.size().h; ++y) {
            auto *row = const_cast<JSAMPROW>(&image.row(y).data()->r);
            jpeg_write_scanlines(&jpeg, &row, 1);
        }
        jpeg_finish_compress(&jpeg);
    });
    if (!is_done) throw Error("cannot encode a JPEG: {}", errors.message.data());
    out.bytes.resize(out.bytes.size() - out.free_in_buffer);
    return std::move(out.bytes);
}

} // namespace snug::tool
