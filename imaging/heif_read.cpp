// The primary picture of a HEIC or AVIF file. Its boxes say which way is up, and its EXIF only repeats that.
#include "imaging/colour_profiles.h"
#include "imaging/heif/boxes.h"
#include "imaging/heif/libheif.h"
#include "imaging/importers.h"
#include "imaging/samples.h"
#include "support/error.h"
#include "support/text.h"

#include <array>
#include <cstring>

namespace snug::tool {
namespace {

struct HeifPlane {
    const uint8_t *bytes = nullptr;
    int stride = 0, bits = 0;
    Size size{};
    std::vector<uint16_t> widened{}; // by a sample's value

    uint32_t at(int32_t x, int32_t y) const {
        const uint8_t *row = bytes + ptrdiff_t{y} * stride;
        if (bits <= 8) return widened[row[x]];
        uint16_t value = 0;
        std::memcpy(&value, row + ptrdiff_t{x} * 2, sizeof value);
        return widened[std::min<size_t>(value, widened.size() - 1)];
    }
};

template <heif::Codec Codec> std::string why_heif_codec_is_missing(const Library &library) {
    return heif::why_codec_is_missing(library, Codec);
}

template <heif::Codec Codec> class HeifReader final : public Decoder {
  public:
    static constexpr const char *kTitle = Codec == heif::Codec::kHevc ? "HEIC" : "AVIF";

    HeifReader(std::unique_ptr<Stream> from, LibraryLoader load)
        : Decoder(std::move(from), kTitle), api_(load, name() + ": " + kTitle),
          file_(nullptr, api_.free_file), item_(nullptr, api_.free_item) {
        if (const std::string lack = heif::why_codec_is_missing(load(heif::kLibrary), Codec); !lack.empty())
            throw Error("{}: {} needs {}", name(), kTitle, lack);
    }

    void read_header(Tags /*tags*/) {
        bytes_ = read_whole();
        end_ = heif_end(bytes_);
        if (end_ == HeifEnd::kCutShort) throw_cut_short();
        const HeifProperties properties = take_heif_properties(bytes_);
        is_grey_ = properties.is_grey;
        file_.reset(api_.new_file());
        if (!file_) throw std::bad_alloc();
        api_.set_threads(file_.get(), 0); // each of our threads has a file of its own
        check(api_.read(file_.get(), bytes_.data(), bytes_.size(), nullptr));
        heif::Item *item = nullptr;
        check(api_.primary_item(file_.get(), &item));
        item_.reset(item);

        // All that is stored is decoded, so the limits are for that.
        set_size(api_.width(item), api_.height(item));
        stored_ = size();
        const std::optional<HeifView> view = heif_view(stored_, properties.transforms);
        if (!view) throw_damaged("its crop or its rotation makes no sense");
        view_ = *view;
        const Size shown = view_.orientation.turned({view_.crop.w, view_.crop.h});
        set_size(shown.w, shown.h);
    }

    ImageTags tags() override {
        ImageTags tags;
        tags.exif.date = read_exif(exif()).date;
        tags.profile = profile();
        return tags;
    }

    bool looks_whole() override { return end_ == HeifEnd::kWhole; }

    Image decode() override { return view_.orientation.upright(decode_crop()); }

  private:
    void check(const heif::Status &status) const {
        if (status.code == 0) return;
        if (status.subcode == heif::kEndOfData && end_ != HeifEnd::kWhole) throw_cut_short();
        const std::string cause = printable(split(status.message ? status.message : "", '\n')[0]);
        if (status.subcode == heif::kOverLimit)
            throw Error("{}: the {} file is over the limits of libheif ({})", name(), kTitle, cause);
        if (status.code == heif::kUnsupportedType || status.code == heif::kUnsupportedFeature)
            throw Error("{}: libheif cannot read this kind of {} ({})", name(), kTitle, cause);
        throw_damaged(cause);
    }

    std::string exif() const {
        uint32_t id = 0;
        if (api_.list_metadata(item_.get(), "Exif", &id, 1) < 1) return {};
        std::string block(api_.metadata_size(item_.get(), id), '\0');
        if (block.empty() || api_.metadata(item_.get(), id, block.data()).code != 0) return {};
        // It opens with the place of the TIFF header, which not all writers get right.
        const size_t header = std::min(block.find("II*\0", 0, 4), block.find("MM\0*", 0, 4));
        return block.substr(std::min(header, block.size()));
    }

    std::optional<heif::Nclx> nclx() const {
        heif::Nclx *found = nullptr;
        if (api_.nclx(item_.get(), &found).code != 0 || !found) return std::nullopt;
        const heif::Nclx codes = *found;
        api_.free_nclx(found);
        return codes;
    }

    // If there are both, the nclx box only says how to get from YCbCr to RGB.
    std::string profile() const {
        std::string icc(api_.profile_size(item_.get()), '\0');
        if (!icc.empty() && api_.profile(item_.get(), icc.data()).code == 0) return icc;
        const std::optional<heif::Nclx> codes = nclx();
        return codes ? profile_for_code_points(codes->primaries, codes->transfer) : "";
    }

    HeifPlane plane_of(const heif::Picture *picture, heif::Channel channel) const {
        HeifPlane plane;
        plane.bytes = api_.plane(picture, channel, &plane.stride);
        if (!plane.bytes) return plane;
        plane.bits = api_.plane_bits(picture, channel);
        plane.size = {api_.plane_width(picture, channel), api_.plane_height(picture, channel)};
        if (plane.bits < 1 || plane.bits > 16 || plane.size.w < 1 || plane.size.h < 1)
            throw_damaged("a channel has no usable samples");
        const uint32_t most = (1U << plane.bits) - 1;
        for (uint32_t value = 0; value <= std::max(most, 255U); ++value)
            plane.widened.push_back(widened_sample(value, most));
        return plane;
    }

    // libheif leaves grey in video's range, which is 16 to 235 at 8 bits.
    std::array<HeifPlane, 3> colour_planes(const heif::Picture *picture) const {
        if (!is_grey_)
            return {plane_of(picture, heif::Channel::kRed), plane_of(picture, heif::Channel::kGreen),
                    plane_of(picture, heif::Channel::kBlue)};
        HeifPlane grey = plane_of(picture, heif::Channel::kLuma);
        if (const std::optional<heif::Nclx> codes = nclx();
            codes && codes->is_full_range == 0 && grey.bits >= 8) {
            const uint32_t black = 16U << (grey.bits - 8), range = 219U << (grey.bits - 8);
            for (uint32_t value = 0; value < grey.widened.size(); ++value)
                grey.widened[value] = widened_sample(std::max(value, black) - black, range);
        }
        return {grey, grey, grey};
    }

    // As planes, since libheif's own way to 8 bits rounds down and trusts the size of the alpha.
    Image decode_crop() const {
        heif::Picture *decoded = nullptr;
        check(api_.decode(item_.get(), &decoded, is_grey_ ? heif::kGrey : heif::kRgb,
                          is_grey_ ? heif::kOnePlane : heif::kFullPlanes, nullptr));
        const std::unique_ptr<heif::Picture, void (*)(const heif::Picture *)> owned(decoded,
                                                                                    api_.free_picture);
        const std::array colours = colour_planes(decoded);
        const HeifPlane alpha = plane_of(decoded, heif::Channel::kAlpha);
        for (const HeifPlane &plane : colours)
            if (plane.size.w < stored_.w || plane.size.h < stored_.h)
                throw_damaged("the picture is smaller than its header says");

        const bool is_premultiplied = alpha.bytes && api_.is_premultiplied(item_.get()) != 0;
        const Size whole = colours[0].size;
        const auto pixel_at = [&](int32_t x, int32_t y) {
            // Alpha may have a size of its own.
            const uint32_t opacity = alpha.bytes ? alpha.at(int32_t(int64_t{x} * alpha.size.w / whole.w),
                                                            int32_t(int64_t{y} * alpha.size.h / whole.h))
                                                 : kFullSample;
            const auto channel = [&](const HeifPlane &plane) {
                const uint32_t wide = plane.at(x, y);
                return narrowed_sample(is_premultiplied ? unpremultiplied_sample(wide, opacity) : wide);
            };
            return Pixel{channel(colours[0]), channel(colours[1]), channel(colours[2]),
                         narrowed_sample(opacity)};
        };
        const Rect crop = view_.crop;
        Image image = Image::unfilled({crop.w, crop.h});
        for (int32_t y = 0; y < crop.h; ++y) {
            int32_t x = crop.x;
            for (Pixel &pixel : image.row(y)) pixel = pixel_at(x++, crop.y + y);
        }
        return image;
    }

    heif::Functions api_;
    std::string bytes_;
    std::unique_ptr<heif::File, void (*)(heif::File *)> file_;
    std::unique_ptr<heif::Item, void (*)(const heif::Item *)> item_;
    HeifEnd end_ = HeifEnd::kUnknown;
    Size stored_{};
    bool is_grey_ = false;
    HeifView view_;
};

} // namespace

extern constexpr Importer kHeicImporter{
    .title = "HEIC",
    .extensions = ".heic .heif .hif",
    .recognises = [](std::string_view start) { return heif_brand(start) == HeifBrand::kHeic; },
    .open = open_as<HeifReader<heif::Codec::kHevc>>,
    .library = &heif::kLibrary,
    .why_codec_is_missing = why_heif_codec_is_missing<heif::Codec::kHevc>};

extern constexpr Importer kAvifImporter{
    .title = "AVIF",
    .extensions = ".avif",
    .recognises = [](std::string_view start) { return heif_brand(start) == HeifBrand::kAvif; },
    .open = open_as<HeifReader<heif::Codec::kAv1>>,
    .library = &heif::kLibrary,
    .why_codec_is_missing = why_heif_codec_is_missing<heif::Codec::kAv1>};

} // namespace snug::tool
