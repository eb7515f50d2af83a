#include "image/png_read.h"

#include "support/error.h"

#include <png.h>

#include <array>
#include <csetjmp>

namespace snug::tool {
namespace {

// libpng reports an error by a long jump. So each step that can fail runs in `guarded`, and owns nothing.
class PngReader {
  public:
    explicit PngReader(const fs::path &path)
        : path_(path), file_(open_to_read(path)),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {}
    PngReader(const PngReader &) = delete;
    PngReader &operator=(const PngReader &) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Size read_header() {
        if (!info_) throw std::bad_alloc();
        std::array<png_byte, 8> signature{};
        if (std::fread(signature.data(), 1, signature.size(), file_.get()) != signature.size() ||
            png_sig_cmp(signature.data(), 0, signature.size()) != 0)
            throw Error("{}: not a PNG file", path_.string());
        guarded([&] {
            png_init_io(png_, file_.get());
            png_set_sig_bytes(png_, int(signature.size()));
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            // These are compressed and never used, and can be larger than a sprite's pixels.
            constexpr std::string_view kUnused("iCCP\0zTXt\0iTXt\0", 15);
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER,
                                        reinterpret_cast<png_const_bytep>(kUnused.data()), 3);
            png_read_info(png_, info_);
        });
        return {int32_t(png_get_image_width(png_, info_)), int32_t(png_get_image_height(png_, info_))};
    }

    void read_pixels(Image &image) {
        guarded([&] {
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
            const int passes = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
            for (int pass = 0; pass < passes; ++pass)
                for (int32_t y = 0; y < image.size().h; ++y)
                    png_read_row(png_, &image.row(y).data()->r, nullptr);
        });
    }

    std::string text(std::string_view keyword) const {
        png_textp entries = nullptr;
        const auto count = size_t(png_get_text(png_, info_, &entries, nullptr));
        for (const png_text &entry : std::span(entries, count))
            if (entry.key == keyword) return entry.text;
        return {};
    }

  private:
    template <class Step> void guarded(Step step) {
        if (setjmp(png_jmpbuf(png_)) == 0) return step();
        if (std::feof(file_.get()) != 0) throw Error("{}: the PNG file is cut short", path_.string());
        throw Error("{}: the PNG file is damaged ({})", path_.string(), message_.data());
    }

    [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
        auto &buffer = static_cast<PngReader *>(png_get_error_ptr(png))->message_;
        std::string_view(message).copy(buffer.data(), buffer.size() - 1);
        png_longjmp(png, 1);
    }
    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    const fs::path &path_;
    File file_;
    std::array<char, 128> message_{};
    png_structp png_;
    png_infop info_;
};

} // namespace

Image read_png(const fs::path &path) {
    PngReader reader(path);
    const Size size = reader.read_header();
    if (int64_t{size.w} * size.h > kMostPixels || std::max(size.w, size.h) > SNUG_MAX_SIDE)
        throw Error("{}: {}x{} is over the limit of {} pixels, and {} on a side", path.string(), size.w,
                    size.h, kMostPixels, SNUG_MAX_SIDE);
    Image image = Image::unfilled(size);
    reader.read_pixels(image);
    return image;
}

std::string read_png_text(const fs::path &path, std::string_view keyword) {
    try {
        PngReader reader(path);
        reader.read_header();
        return reader.text(keyword);
    } catch (const Error &) {
        return {};
    }
}

} // namespace snug::tool
