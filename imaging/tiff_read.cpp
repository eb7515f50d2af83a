// The first full picture of a TIFF or BigTIFF file. libtiff finds and decompresses its blocks, which are
// strips or tiles.
#include "imaging/colour.h"
#include "imaging/importers.h"
#include "imaging/samples.h"
#include "imaging/tiff/libtiff.h"
#include "imaging/tiff/samples.h"
#include "support/error.h"
#include "support/text.h"

#include <array>
#include <bit>
#include <cstdio>

namespace snug::tool {
namespace {

constexpr uint64_t kMaxTiffBlockBytes = uint64_t{1} << 30;

class TiffReader final : public Decoder {
  public:
    TiffReader(std::unique_ptr<Stream> from, LibraryLoader load)
        : Decoder(std::move(from), "TIFF"), api_(load, name()), file_(nullptr, api_.close) {}

    void read_header(Tags tags) {
        file_ = open_at_picture();
        set_size(field<uint32_t>(tiff::kWidth), field<uint32_t>(tiff::kHeight));
        if (const auto compression = field<uint16_t>(tiff::kCompression); api_.has_codec(compression) == 0)
            throw Error("{}: libtiff has no codec for this TIFF's compression, number {}", name(),
                        compression);
        read_samples();
        read_block_size();
        refuse_missing_blocks();

        uint32_t length = 0;
        const char *profile = nullptr;
        if (api_.get(file_.get(), tiff::kIccProfile, &length, &profile) != 0)
            tags_.profile.assign(profile, length);
        tags_.exif.orientation = field<uint16_t>(tiff::kOrientation);
        if (tags == Tags::kAll) tags_.exif.date = tidy_exif_date(date_taken());
        if (tags_.exif.date.empty()) tags_.exif.date = tidy_exif_date(text_of(file_, tiff::kDateTime));
        // Or libtiff's own conversion would mirror the picture.
        api_.set(file_.get(), tiff::kOrientation, kTopLeft);
    }

    ImageTags tags() override { return tags_; }
    bool looks_whole() override { return true; }

    Image decode() override {
        message_ = {};
        Image image = Image::unfilled(size());
        if (!samples_) {
            convert_by_libtiff(image);
            return image;
        }
        const bool has_inks = samples_->colour == Colour::kCmyk;
        std::vector<uint8_t> ink_alpha(has_inks && samples_->alpha != Alpha::kNone ? image.pixels().size()
                                                                                   : 0);
        read_blocks(*samples_, image, ink_alpha);
        if (has_inks) inks_to_srgb(image, false, tags_.profile);
        for (size_t i = 0; i < ink_alpha.size(); ++i) image.pixels()[i].a = ink_alpha[i];
        return image;
    }

  private:
    using Colour = TiffSamples::Colour;
    using Alpha = TiffSamples::Alpha;
    using OpenFile = std::unique_ptr<tiff::File, void (*)(tiff::File *)>;

    static constexpr int kTopLeft = 1;

    // `Value` must be the type in which libtiff gives this tag.
    template <class Value> Value field(tiff::Tag tag) const {
        Value value{};
        api_.get(file_.get(), tag, &value);
        return value;
    }

    std::string text_of(const OpenFile &file, tiff::Tag tag) const {
        const char *text = nullptr;
        return api_.get(file.get(), tag, &text) != 0 && text ? text : "";
    }

    OpenFile open() {
        const std::unique_ptr<tiff::OpenOptions, void (*)(tiff::OpenOptions *)> options(api_.new_options(),
                                                                                        api_.free_options);
        if (!options) throw std::bad_alloc();
        api_.limit_allocations(options.get(), ptrdiff_t{kMaxTiffBlockBytes});
        api_.on_error(options.get(), on_error, this);
        api_.on_warning(
            options.get(), [](auto...) { return 1; }, this);
        rewind();
        return {api_.open(
                    "TIFF", "rm", this, on_read, [](auto...) { return ptrdiff_t{-1}; }, on_seek,
                    [](void *) { return 0; }, on_size, nullptr, nullptr, options.get()),
                api_.close};
    }

    // A camera's raw file is a TIFF too, with only a preview among its pages.
    OpenFile open_at_picture() {
        constexpr int kMaxPreviews = 16;
        constexpr uint32_t kIsReduced = 1;
        OpenFile file = open();
        if (!file) throw_failure();
        for (int previews = 0; previews <= kMaxPreviews; ++previews) {
            uint32_t type = 0;
            api_.get(file.get(), tiff::kSubfileType, &type);
            if ((type & kIsReduced) == 0) return file;
            if (api_.read_next_directory(file.get()) == 0) break;
        }
        if (has_run_out()) throw_cut_short();
        throw Error("{}: only a preview can be read from this TIFF, which may be a camera's raw file",
                    name());
    }

    // Reading another directory would make libtiff forget the picture's, so the file is opened again.
    std::string date_taken() {
        const auto directory = field<uint64_t>(tiff::kExifDirectory);
        if (directory == 0) return {};
        const OpenFile file = open();
        const bool is_read = file && api_.read_exif_directory(file.get(), directory) != 0;
        return is_read ? text_of(file, tiff::kDateTimeOriginal) : "";
    }

    // Nothing for the colours that libtiff must convert, such as Lab.
    std::optional<Colour> choose_colour() const {
        constexpr uint16_t kJpeg = 7, kCmykInks = 1;
        constexpr int kAsRgb = 1;
        uint16_t photometric = 0, inks = kCmykInks;
        if (api_.get(file_.get(), tiff::kPhotometric, &photometric) == 0) return std::nullopt;
        api_.get(file_.get(), tiff::kInkSet, &inks);
        switch (photometric) {
        case 0: return Colour::kWhiteIsZero;
        case 1: return Colour::kGrey;
        case 2: return Colour::kRgb;
        case 3: return Colour::kPalette;
        case 5: return inks == kCmykInks ? std::optional(Colour::kCmyk) : std::nullopt;
        case 6: // YCbCr
            if (field<uint16_t>(tiff::kCompression) != kJpeg || planes_ > 1) return std::nullopt;
            api_.set(file_.get(), tiff::kJpegColourMode, kAsRgb);
            return Colour::kRgb;
        default: return std::nullopt;
        }
    }

    void read_samples() {
        constexpr uint16_t kSeparatePlanes = 2, kSigned = 2, kFloat = 3, kUntyped = 4;
        constexpr size_t kMaxSamples = 16;
        TiffSamples samples{.per_pixel = field<uint16_t>(tiff::kSamplesPerPixel),
                            .bits = field<uint16_t>(tiff::kBitsPerSample)};
        if (samples.per_pixel > kMaxSamples)
            throw Error("{}: the TIFF is over the limit of {} samples in a pixel", name(), kMaxSamples);
        planes_ = field<uint16_t>(tiff::kPlanarConfig) == kSeparatePlanes ? samples.per_pixel : 1;
        block_pixel_bits_ = samples.bits * samples.per_pixel / planes_;
        const std::optional<Colour> colour = choose_colour();
        if (!colour) {
            std::array<char, 1024> why_not{};
            if (api_.can_read_rgba(file_.get(), why_not.data()) != 0) return;
            throw Error("{}: this kind of TIFF cannot be read ({})", name(), printable(why_not.data()));
        }
        const auto format = field<uint16_t>(tiff::kSampleFormat);
        samples.colour = *colour;
        samples.is_float = format == kFloat;
        if (format == kSigned || format > kUntyped || !samples.has_known_depth())
            throw Error("{}: this kind of TIFF cannot be read (samples of {} bits, in format {})", name(),
                        samples.bits, format);
        if (samples.per_pixel < samples.colour_count()) throw_damaged("a pixel has too few samples");
        find_alpha(samples);
        if (samples.colour == Colour::kPalette) samples.palette = read_palette(size_t{1} << samples.bits);
        samples_ = std::move(samples);
    }

    // An extra sample of no stated kind is an editor's saved selection, not alpha.
    void find_alpha(TiffSamples &samples) const {
        constexpr uint16_t kAssociated = 1, kUnassociated = 2;
        uint16_t count = 0;
        const uint16_t *kinds = nullptr;
        api_.get(file_.get(), tiff::kExtraSamples, &count, &kinds);
        for (size_t i = 0; i < count && count + samples.colour_count() <= samples.per_pixel; ++i) {
            if (kinds[i] != kAssociated && kinds[i] != kUnassociated) continue;
            samples.alpha = kinds[i] == kAssociated ? Alpha::kPremultiplied : Alpha::kStraight;
            samples.alpha_at = samples.per_pixel - count + i;
            return;
        }
    }

    std::vector<Pixel> read_palette(size_t count) const {
        const uint16_t *r = nullptr, *g = nullptr, *b = nullptr;
        if (api_.get(file_.get(), tiff::kColourMap, &r, &g, &b) == 0 || !r || !g || !b)
            throw_damaged("it has no palette");
        // Some programs write 8 bits where 16 belong.
        uint32_t all_bits = 0;
        for (size_t i = 0; i < count; ++i) all_bits |= uint32_t(r[i] | g[i] | b[i]);
        const auto level = [&](uint16_t value) {
            return all_bits < 256 ? uint8_t(value) : narrowed_sample(value);
        };
        std::vector<Pixel> palette(count);
        for (size_t i = 0; i < count; ++i) palette[i] = {level(r[i]), level(g[i]), level(b[i]), 255};
        return palette;
    }

    void read_block_size() {
        is_tiled_ = api_.is_tiled(file_.get()) != 0;
        const uint64_t image_w = uint32_t(size().w), image_h = uint32_t(size().h);
        const uint64_t w = is_tiled_ ? field<uint32_t>(tiff::kTileWidth) : image_w;
        const uint64_t h = is_tiled_ ? field<uint32_t>(tiff::kTileHeight)
                                     : std::min<uint64_t>(field<uint32_t>(tiff::kRowsPerStrip), image_h);
        if (w == 0 || h == 0 || block_pixel_bits_ == 0) throw_damaged("its strips or tiles are empty");
        const uint64_t row_bytes = (w * block_pixel_bits_ + 7) / 8;
        if (std::max(w, h) > SNUG_MAX_SIDE || row_bytes * h * planes_ > kMaxTiffBlockBytes)
            throw Error("{}: a strip or tile of {}x{} is over the limit of 1 GiB, and {} on a side", name(),
                        w, h, SNUG_MAX_SIDE);
        // Tiles are decompressed whole, also where they reach beyond the picture.
        const uint64_t across = (image_w + w - 1) / w, down = (image_h + h - 1) / h;
        constexpr uint64_t kMaxBlocks = 1 << 20, kMaxCovered = 2 * kMaxPixels;
        if (across * down > kMaxBlocks || across * w * down * h > kMaxCovered)
            throw Error("{}: the TIFF is over the limit of {} tiles, and {} pixels in them", name(),
                        kMaxBlocks, kMaxCovered);
        block_ = {int32_t(w), int32_t(h)};
        row_bytes_ = size_t(row_bytes);
        blocks_per_plane_ = size_t(across * down);
    }

    void refuse_missing_blocks() const {
        const uint64_t length = source().size().value_or(0);
        const uint32_t count = (is_tiled_ ? api_.tile_count : api_.strip_count)(file_.get());
        if (count != blocks_per_plane_ * planes_)
            throw Error("{}: a TIFF of a volume cannot be read", name());
        for (uint32_t block = 0; block < count; ++block) {
            const uint64_t offset = api_.block_offset(file_.get(), block);
            if (offset > length || api_.block_bytes(file_.get(), block) > length - offset) throw_cut_short();
        }
    }

    void read_block(size_t block, uint8_t *to, size_t bytes) const {
        const auto read = is_tiled_ ? api_.read_tile : api_.read_strip;
        if (read(file_.get(), uint32_t(block), to, ptrdiff_t(bytes)) != ptrdiff_t(bytes)) throw_failure();
    }

    void read_blocks(const TiffSamples &samples, Image &image, std::span<uint8_t> ink_alpha) const {
        const size_t plane_bytes = row_bytes_ * size_t(block_.h);
        // Zeros, since some codecs pass over damaged rows.
        std::vector<uint8_t> bytes(plane_bytes * planes_);
        std::vector<uint16_t> wide(size_t(block_.w) * samples.per_pixel);
        const auto across = size_t((size().w + block_.w - 1) / block_.w);
        for (size_t block = 0; block < blocks_per_plane_; ++block) {
            const int32_t left = int32_t(block % across) * block_.w, top = int32_t(block / across) * block_.h;
            const auto w = size_t(std::min(block_.w, size().w - left)),
                       h = size_t(std::min(block_.h, size().h - top));
            for (size_t plane = 0; plane < planes_; ++plane)
                read_block(plane * blocks_per_plane_ + block, &bytes[plane * plane_bytes],
                           is_tiled_ ? plane_bytes : row_bytes_ * h);
            for (size_t y = 0; y < h; ++y) {
                for (size_t plane = 0; plane < planes_; ++plane)
                    samples.widen(&bytes[plane * plane_bytes + y * row_bytes_],
                                  w * samples.per_pixel / planes_, &wide[plane], planes_);
                const size_t first = (size_t(top) + y) * size_t(size().w) + size_t(left);
                samples.compose(wide.data(), image.pixels().subspan(first, w),
                                ink_alpha.empty() ? nullptr : &ink_alpha[first]);
            }
        }
    }

    void convert_by_libtiff(Image &image) const {
        // Lab's white must become sRGB's. libtiff would make it D50, which is yellow there.
        constexpr std::array kSrgbWhite{0.3127F, 0.3290F};
        api_.set(file_.get(), tiff::kWhitePoint, kSrgbWhite.data());
        std::ranges::fill(image.pixels(), Pixel{});
        if (api_.read_rgba(file_.get(), uint32_t(size().w), uint32_t(size().h), image.pixels().data(),
                           kTopLeft, 1) == 0)
            throw_failure();
        for (Pixel &pixel : image.pixels()) {
            const auto abgr = std::bit_cast<uint32_t>(pixel);
            pixel = {uint8_t(abgr), uint8_t(abgr >> 8), uint8_t(abgr >> 16), uint8_t(abgr >> 24)};
        }
    }

    [[noreturn]] void throw_failure() const {
        if (has_run_out()) throw_cut_short();
        throw_damaged(message_[0] != '\0' ? printable(message_.data()) : "a strip or tile is too short");
    }

    static TiffReader &of(void *user) { return *static_cast<TiffReader *>(user); }

    // The first message is the cause, and the others follow from it.
    [[gnu::format(printf, 4, 0)]] static int
    on_error(tiff::File * /*file*/, void *user, const char * /*module*/, const char *format, va_list values) {
        auto &message = of(user).message_;
        if (message[0] == '\0') (void)std::vsnprintf(message.data(), message.size(), format, values);
        return 1;
    }
    static ptrdiff_t on_read(void *user, void *to, ptrdiff_t count) {
        return ptrdiff_t(of(user).read_some(to, size_t(count)));
    }
    static uint64_t on_seek(void *user, uint64_t offset, int whence) {
        Stream &stream = of(user).source();
        stream.seek(offset + (whence == SEEK_CUR   ? stream.position()
                              : whence == SEEK_END ? on_size(user)
                                                   : 0));
        return stream.position();
    }
    static uint64_t on_size(void *user) { return of(user).source().size().value_or(0); }

    tiff::Functions api_;
    std::array<char, 160> message_{};
    OpenFile file_;
    ImageTags tags_;
    std::optional<TiffSamples> samples_;
    bool is_tiled_ = false;
    Size block_{};
    size_t planes_ = 1, block_pixel_bits_ = 0, row_bytes_ = 0, blocks_per_plane_ = 0;
};

bool starts_like_tiff(std::string_view start) {
    using namespace std::string_view_literals;
    return std::ranges::count(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, start.substr(0, 4)) > 0;
}

} // namespace

extern constexpr Importer kTiffImporter{.title = "TIFF",
                                        .extensions = ".tif .tiff",
                                        .recognises = starts_like_tiff,
                                        .open = open_as<TiffReader>,
                                        .library = &tiff::kLibrary};

} // namespace snug::tool
