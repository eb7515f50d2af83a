#include "imaging/importers.h"

#include <webp/decode.h>
#include <webp/demux.h>

#include <cstring>

namespace snug::tool {
namespace {

class WebpReader final : public Decoder {
  public:
    explicit WebpReader(std::unique_ptr<Stream> from) : Decoder(std::move(from), "WebP") {}
    ~WebpReader() override { WebPDemuxDelete(chunks_); }

    // EXIF comes after the pixels, so the whole file is needed.
    void read_header(Tags /*tags*/) {
        bytes_ = read_whole();
        const WebPData data = whole_file();
        WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
        chunks_ = WebPDemuxPartial(&data, &state);
        if (state != WEBP_DEMUX_DONE && bytes_.size() < stated_length()) throw_cut_short();
        if (state != WEBP_DEMUX_DONE || !chunks_) throw_damaged("its chunks are not valid");
        set_size(WebPDemuxGetI(chunks_, WEBP_FF_CANVAS_WIDTH), WebPDemuxGetI(chunks_, WEBP_FF_CANVAS_HEIGHT));
    }

    ImageTags tags() override { return {read_exif(chunk("EXIF")), chunk("ICCP"), {}, chunk(kWebpMarkTag)}; }

    bool looks_whole() override { return true; }

    // A frame of an animation may cover only a part of the canvas; the demuxer has checked that it is inside.
    Image decode() override {
        WebPIterator frame{};
        if (WebPDemuxGetFrame(chunks_, 1, &frame) == 0) throw_damaged("it has no frame");
        Image image(size());
        const auto rest =
            image.pixels().subspan(size_t(frame.y_offset) * size_t(size().w) + size_t(frame.x_offset));
        const bool is_decoded =
            WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, &rest.data()->r, rest.size_bytes(),
                               size().w * int(sizeof(Pixel))) != nullptr;
        WebPDemuxReleaseIterator(&frame);
        if (!is_decoded) throw_damaged("its pixels cannot be decoded");
        return image;
    }

    Playback playback() override {
        const Playback found{WebPDemuxGetI(chunks_, WEBP_FF_FRAME_COUNT),
                             int32_t(WebPDemuxGetI(chunks_, WEBP_FF_LOOP_COUNT))};
        refuse_vast_animation(found.frame_count);
        return found;
    }

    void decode_frames(const FrameSink &take) override {
        const WebPData data = whole_file();
        const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder *)> frames(
            WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
        if (!frames) throw_damaged("its frames cannot be decoded");
        Image canvas = Image::unfilled(size());
        for (int start = 0, end = 0; WebPAnimDecoderHasMoreFrames(frames.get()) != 0; start = end) {
            uint8_t *pixels = nullptr;
            if (WebPAnimDecoderGetNext(frames.get(), &pixels, &end) == 0)
                throw_damaged("its pixels cannot be decoded");
            std::memcpy(canvas.pixels().data(), pixels, canvas.pixels().size_bytes());
            take(canvas, int32_t(uint32_t(end) - uint32_t(start)));
        }
    }

  private:
    WebPData whole_file() const { return {reinterpret_cast<const uint8_t *>(bytes_.data()), bytes_.size()}; }

    // By the RIFF header, which the importer has seen.
    size_t stated_length() const {
        size_t length = 8;
        for (size_t i = 0; i < 4; ++i) length += size_t(uint8_t(bytes_.at(4 + i))) << (8 * i);
        return length;
    }

    std::string chunk(const char *name) const {
        WebPChunkIterator found{};
        if (WebPDemuxGetChunk(chunks_, name, 1, &found) == 0) return {};
        std::string payload(found.chunk.bytes, found.chunk.bytes + found.chunk.size);
        WebPDemuxReleaseChunkIterator(&found);
        return payload;
    }

    std::string bytes_;
    WebPDemuxer *chunks_ = nullptr;
};

} // namespace

extern constexpr Importer kWebpImporter{"WebP", ".webp",
                                        [](std::string_view start) {
                                            return start.size() >= 12 && start.starts_with("RIFF") &&
                                                   start.substr(8, 4) == "WEBP";
                                        },
                                        open_as<WebpReader>};

} // namespace snug::tool
