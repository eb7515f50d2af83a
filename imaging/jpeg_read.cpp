#include "imaging/colour.h"
#include "imaging/exif.h"
#include "imaging/importers.h"
#include "imaging/jpeg_errors.h"
#include "imaging/jpeg_reducer.h"
#include "imaging/jpeg_write.h"
#include "imaging/orientation.h"
#include "support/error.h"

#include <jerror.h>

#include <bit>
#include <cstdlib>
#include <utility>

namespace snug::tool {
namespace {

constexpr std::string_view kEndOfImage = "\xff\xd9";

// libjpeg's quick Huffman decoder runs only while some kilobytes are buffered, which with jpeg_stdio_src is
// seldom.
struct JpegSource : jpeg_source_mgr {
    JpegSource(Stream &from, std::function<size_t(void *, size_t)> read)
        : jpeg_source_mgr(), stream(from), read_some(std::move(read)) {
        init_source = term_source = [](j_decompress_ptr /*jpeg*/) {};
        fill_input_buffer = fill;
        skip_input_data = skip;
        resync_to_restart = jpeg_resync_to_restart;
    }

    // Past the end of the file comes the marker that should have been there.
    static boolean fill(j_decompress_ptr jpeg) {
        auto &self = *static_cast<JpegSource *>(jpeg->src);
        constexpr size_t kBytesForHeaders = 4096;
        const size_t wanted = jpeg->input_scan_number > 0 ? kBufferBytes : kBytesForHeaders;
        self.next_input_byte = self.buffer.get();
        self.bytes_in_buffer = self.read_some(self.buffer.get(), wanted);
        if (self.bytes_in_buffer > 0) return TRUE;
        self.has_run_out = true;
        WARNMS(jpeg, JWRN_JPEG_EOF);
        self.next_input_byte = reinterpret_cast<const JOCTET *>(kEndOfImage.data());
        self.bytes_in_buffer = kEndOfImage.size();
        return TRUE;
    }

    static void skip(j_decompress_ptr jpeg, long count) {
        auto &self = *static_cast<JpegSource *>(jpeg->src);
        const long buffered = std::clamp(count, 0L, long(self.bytes_in_buffer));
        self.next_input_byte += buffered;
        self.bytes_in_buffer -= size_t(buffered);
        if (count > buffered) self.stream.seek(self.stream.position() + uint64_t(count - buffered));
    }

    static constexpr size_t kBufferBytes = 120 << 10;
    Stream &stream;
    std::function<size_t(void *, size_t)> read_some;
    std::unique_ptr<JOCTET[]> buffer = std::make_unique_for_overwrite<JOCTET[]>(kBufferBytes);
    bool has_run_out = false;
};

class JpegReader final : public Decoder {
  public:
    explicit JpegReader(std::unique_ptr<Stream> from) : Decoder(std::move(from), "JPEG") {}
    ~JpegReader() override { jpeg_destroy_decompress(&jpeg_); }

    void read_header(Tags /*tags*/) {
        jpeg_.err = &errors_;
        errors_.emit_message = on_message;
        guarded([&] {
            jpeg_create_decompress(&jpeg_);
            jpeg_.src = &input_;
            for (const int marker : {kExifMarker, kProfileMarker, JPEG_COM})
                jpeg_save_markers(&jpeg_, marker, 0xffff);
            jpeg_read_header(&jpeg_, TRUE);
        });
        set_size(jpeg_.image_width, jpeg_.image_height);
        // A copy that was cut off can leave the rest of the file as zeros, which would decode as pixels.
        if (file_ends_with(std::string(64, '\0')) && !has_end_before_trailer()) throw_cut_short();
    }

    ImageTags tags() override {
        // A profile for inks does not describe the result of `decode`, which applies it.
        ImageTags tags{{}, has_inks() ? "" : profile(), {}, {}};
        bool has_exif = false;
        for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker; marker = marker->next) {
            const std::string_view data(reinterpret_cast<const char *>(marker->data), marker->data_length);
            if (marker->marker == kExifMarker && data.starts_with(kExifPrefix) &&
                !std::exchange(has_exif, true))
                tags.exif = read_exif(data);
            if (marker->marker == JPEG_COM) tags.comment = data;
        }
        if (tags.comment.starts_with(kJpegMarkPrefix))
            tags.mark = tags.comment.substr(kJpegMarkPrefix.size());
        return tags;
    }

    bool looks_whole() override { return file_ends_with(kEndOfImage) || has_end_before_trailer(); }

    // libjpeg averages blocks of pixels, so fine stripes become a pattern. It fades with the factor that is
    // left to better filters.
    int32_t reduce(int32_t most) override {
        if (most < 2) return 1;
        const auto own =
            int32_t(std::bit_floor(unsigned(std::clamp(most / JpegReducer::kMaxFactor, 1, DCTSIZE))));
        jpeg_.scale_num = 1;
        jpeg_.scale_denom = unsigned(own);
        jpeg_.do_fancy_upsampling = FALSE;
        later_factor_ = has_inks() ? 1 : std::min(most / own, JpegReducer::kMaxFactor);
        return own * later_factor_;
    }

    Image decode() override {
        if (later_factor_ > 1) return decode_reduced();
        const std::string ink_profile = has_inks() ? profile() : "";
        Image image = Image::unfilled(start());
        for (int32_t y = 0; y < image.size().h; ++y) read_row(image.row(y));
        if (has_inks()) inks_to_srgb(image, jpeg_.saw_Adobe_marker != 0, ink_profile);
        return image;
    }

    void decode_rows(const RowSink &take) override {
        if (has_inks()) return Decoder::decode_rows(take);
        const Size size = start();
        later_factor_ > 1 ? read_reduced_rows(size, take) : read_rows(size, take);
    }

  private:
    static constexpr int kExifMarker = JPEG_APP0 + 1;
    static constexpr int kProfileMarker = JPEG_APP0 + 2;
    static constexpr int kMaxScans = 500;

    template <class Step> void guarded(Step step) {
        if (errors_.run(step)) return;
        if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
        if (jpeg_.input_scan_number > kMaxScans)
            throw Error("{}: the JPEG's scans are over the limit of {}", name(), kMaxScans);
        if (input_.has_run_out) throw_cut_short();
        throw_damaged(errors_.message.data());
    }

    // Returns the size that will come out.
    Size start() {
        jpeg_.out_color_space = has_inks() ? JCS_CMYK : JCS_EXT_RGBA;
        monitor_.progress_monitor = limit_scans;
        jpeg_.progress = &monitor_;
        guarded([&] { jpeg_start_decompress(&jpeg_); });
        return {int32_t(jpeg_.output_width), int32_t(jpeg_.output_height)};
    }

    void read_row(std::span<Pixel> row) {
        auto *samples = reinterpret_cast<JSAMPROW>(row.data());
        guarded([&] { jpeg_read_scanlines(&jpeg_, &samples, 1); });
    }

    void read_rows(Size size, const RowSink &take) {
        // libjpeg-turbo writes past the cache to a row that is aligned, and this one is read at once.
        Image buffer = Image::unfilled({size.w + 1, 1});
        const std::span<Pixel> line = buffer.pixels().subspan(1);
        for (int32_t y = 0; y < size.h; ++y) {
            read_row(line);
            take(line);
        }
    }

    void read_reduced_rows(Size size, const RowSink &take) {
        JpegReducer reducer(size, later_factor_, take);
        read_rows(size, [&](std::span<const Pixel> row) { reducer.add_row(row); });
    }

    Image decode_reduced() {
        const Size size = start();
        const auto reduced = [&](int32_t side) { return (side + later_factor_ - 1) / later_factor_; };
        Image image = Image::unfilled({reduced(size.w), reduced(size.h)});
        int32_t y = 0;
        read_reduced_rows(
            size, [&](std::span<const Pixel> row) { std::ranges::copy(row, image.row(y++).begin()); });
        return image;
    }

    // libjpeg only warns when pixels are lost, and goes on with grey.
    static void on_message(j_common_ptr codec, int level) {
        if (level >= 0) return;
        auto *jpeg = reinterpret_cast<j_decompress_ptr>(codec);
        switch (codec->err->msg_code) {
        case JWRN_JPEG_EOF:
            // In a single Huffman scan, lost data brings a warning of its own. So a file that only lacks its
            // last marker can pass.
            if (jpeg->output_height > 0 && !jpeg->arith_code && !jpeg_has_multiple_scans(jpeg)) return;
            break;
        case JWRN_ADOBE_XFORM:
        case JWRN_BOGUS_ICC:
        case JWRN_EXTRANEOUS_DATA:
        case JWRN_JFIF_MAJOR:
        case JWRN_NOT_SEQUENTIAL: return;
        default: break;
        }
        JpegErrors::fail(codec);
    }

    // Each scan costs a pass over the image, however few bytes it has. Encoders write about ten.
    static void limit_scans(j_common_ptr codec) {
        if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > kMaxScans)
            ERREXIT1(codec, JERR_BAD_SCAN_SCRIPT, kMaxScans);
    }

    bool has_inks() const { return jpeg_.jpeg_color_space == JCS_CMYK || jpeg_.jpeg_color_space == JCS_YCCK; }

    std::string profile() {
        JOCTET *bytes = nullptr;
        unsigned length = 0;
        guarded([&] { jpeg_read_icc_profile(&jpeg_, &bytes, &length); });
        const std::unique_ptr<JOCTET, decltype(&std::free)> owner(bytes, std::free);
        return {bytes, bytes + length};
    }

    // Phones append a video or a depth map. Coded pixels never hold the marker, so a search finds the end.
    bool has_end_before_trailer() const {
        const uint64_t position = source().position();
        std::string window(reinterpret_cast<const char *>(jpeg_.src->next_input_byte),
                           jpeg_.src->bytes_in_buffer);
        bool is_found = false;
        for (size_t count = 1; count > 0 && !is_found;) {
            is_found = window.find(kEndOfImage) != std::string::npos;
            window.assign(size_t{1} << 16, window.empty() ? '\0' : window.back());
            count = source().read(std::span(window).subspan(1));
            window.resize(1 + count);
        }
        source().seek(position);
        return is_found;
    }

    int32_t later_factor_ = 1; // of the reduction, after libjpeg's part
    JpegErrors errors_;
    JpegSource input_{source(), [this](void *to, size_t count) { return read_some(to, count); }};
    jpeg_progress_mgr monitor_{};
    jpeg_decompress_struct jpeg_{};
};

} // namespace

extern constexpr Importer kJpegImporter{"JPEG", ".jpg .jpeg .jpe .jfif",
                                        [](std::string_view start) { return start.starts_with("\xff\xd8"); },
                                        open_as<JpegReader>};

} // namespace snug::tool
