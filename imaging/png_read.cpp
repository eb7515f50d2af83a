#include "imaging/apng.h"
#include "imaging/colour_profiles.h"
#include "imaging/importers.h"
#include "imaging/png_write.h"

#include <png.h>

#include <array>
#include <csetjmp>

namespace snug::tool {
namespace {

// libpng reports an error by a long jump. So each step that can fail runs in `guarded`, and owns nothing.
class PngReader final : public Decoder {
  public:
    explicit PngReader(std::unique_ptr<Stream> from)
        : Decoder(std::move(from), "PNG"),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {}
    ~PngReader() override { png_destroy_read_struct(&png_, &info_, nullptr); }

    void read_header(Tags tags) {
        if (!info_) throw std::bad_alloc();
        wants_profile_ = tags == Tags::kAll;
        guarded([&] {
            png_set_read_fn(png_, this, on_read);
            // Each chunk's own checksum covers the same bytes, and this one takes a tenth of the time.
#ifdef PNG_IGNORE_ADLER32 // some builds of libpng lack it
            png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            // These are compressed, and can be larger than a sprite's pixels.
            constexpr std::string_view kUnused("zTXt\0iTXt\0iCCP\0eXIf\0", 20);
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER,
                                        reinterpret_cast<png_const_bytep>(kUnused.data()),
                                        tags == Tags::kAll ? 2 : 4);
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_ALWAYS,
                                        reinterpret_cast<png_const_bytep>("acTL\0cICP"), 2);
            png_read_info(png_, info_);
        });
        set_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    }

    ImageTags tags() override {
        ImageTags tags{{}, {}, text(kPngCommentKeyword), text(kPngMarkKeyword)};
        png_bytep bytes = nullptr;
        png_uint_32 length = 0;
        png_charp name = nullptr;
        int compression = 0;
        if (png_get_iCCP(png_, info_, &name, &compression, &bytes, &length) != 0)
            tags.profile.assign(bytes, bytes + length);
        if (wants_profile_) tags.profile = foremost_profile(std::move(tags.profile));
        if (png_get_eXIf_1(png_, info_, &length, &bytes) != 0)
            tags.exif = read_exif({reinterpret_cast<const char *>(bytes), length});
        return tags;
    }

    bool is_untouched_png() override { return !text_of_untouched_png(read_whole()).empty(); }
    bool looks_whole() override { return file_ends_with("IEND\xae\x42\x60\x82"); }

    Image decode() override {
        Image image = Image::unfilled(size());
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
        return image;
    }

    Playback playback() override {
        if (!kept_chunk("acTL")) return {};
        animation_.emplace(read_whole(), size(), name());
        const Playback found = animation_->playback();
        refuse_vast_animation(found.frame_count);
        return found;
    }

    void decode_frames(const FrameSink &take) override {
        if (!animation_ || animation_->is_still()) return take(decode(), 0);
        animation_->decode_frames(open_as<PngReader>, take);
    }

  private:
    const png_unknown_chunk *kept_chunk(std::string_view type) const {
        png_unknown_chunkp chunks = nullptr;
        const auto count = size_t(png_get_unknown_chunks(png_, info_, &chunks));
        for (const png_unknown_chunk &chunk : std::span(chunks, count))
            if (type == reinterpret_cast<const char *>(chunk.name)) return &chunk;
        return nullptr;
    }

    // The first counts of cICP, iCCP, sRGB, and gAMA with cHRM.
    std::string foremost_profile(std::string icc) const {
        const png_unknown_chunk *codes = kept_chunk("cICP");
        const bool is_full_range_rgb =
            codes && codes->size == 4 && codes->data[2] == 0 && codes->data[3] == 1;
        if (is_full_range_rgb) return profile_for_code_points(codes->data[0], codes->data[1]);
        if (!icc.empty() || png_get_valid(png_, info_, PNG_INFO_sRGB) != 0) return icc;
        double gamma = 0;
        Primaries found{};
        auto &[white, red, green, blue] = found;
        const bool has_gamma = png_get_gAMA(png_, info_, &gamma) != 0;
        const bool has_primaries = png_get_cHRM(png_, info_, &white.x, &white.y, &red.x, &red.y, &green.x,
                                                &green.y, &blue.x, &blue.y) != 0;
        return profile_for_gamma(has_gamma ? std::optional(gamma) : std::nullopt,
                                 has_primaries ? std::optional(found) : std::nullopt);
    }

    std::string text(std::string_view keyword) const {
        png_textp entries = nullptr;
        const auto count = size_t(png_get_text(png_, info_, &entries, nullptr));
        for (const png_text &entry : std::span(entries, count))
            if (entry.key == keyword) return entry.text;
        return {};
    }

    template <class Step> void guarded(Step step) {
        if (setjmp(png_jmpbuf(png_)) == 0) return step();
        if (has_run_out()) throw_cut_short();
        throw_damaged(message_.data());
    }

    [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
        auto &buffer = static_cast<PngReader *>(png_get_error_ptr(png))->message_;
        std::string_view(message).copy(buffer.data(), buffer.size() - 1);
        png_longjmp(png, 1);
    }
    static void on_read(png_structp png, png_bytep to, size_t count) {
        if (static_cast<PngReader *>(png_get_io_ptr(png))->read_some(to, count) < count) png_error(png, "");
    }
    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    std::array<char, 128> message_{};
    png_structp png_;
    png_infop info_;
    bool wants_profile_ = false;
    std::optional<AnimatedPng> animation_;
};

} // namespace

extern constexpr Importer kPngImporter{"PNG", ".png .apng",
                                       [](std::string_view start) { return start.starts_with("\x89PNG"); },
                                       open_as<PngReader>};

} // namespace snug::tool
