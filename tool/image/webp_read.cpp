#include "image/decoder.h"

#include <webp/decode.h>
#include <webp/demux.h>

namespace snug::tool {
namespace {

class WebpReader final : public Decoder {
  public:
    WebpReader(const fs::path &path, File file) : Decoder(path, std::move(file), "WebP") {}
    ~WebpReader() override { WebPDemuxDelete(chunks_); }

    // EXIF comes after the pixels, so the whole file is needed.
    void read_header() {
        constexpr size_t kMostBytes = size_t{1} << 30;
        bytes_ = read_all(file(), path().string(), kMostBytes);
        const WebPData data{reinterpret_cast<const uint8_t *>(bytes_.data()), bytes_.size()};
        WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
        chunks_ = WebPDemuxPartial(&data, &state);
        if (state != WEBP_DEMUX_DONE && bytes_.size() < stated_length()) throw_cut_short();
        if (state != WEBP_DEMUX_DONE || !chunks_) throw_damaged("its chunks are not valid");
        set_size(WebPDemuxGetI(chunks_, WEBP_FF_CANVAS_WIDTH), WebPDemuxGetI(chunks_, WEBP_FF_CANVAS_HEIGHT));
    }

    ImageTags tags() override { return {chunk("EXIF"), chunk("ICCP"), {}}; }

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

  private:
    // By the RIFF header, which `open_image` has seen.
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

std::unique_ptr<Decoder> open_webp(const fs::path &path, File file) {
    auto reader = std::make_unique<WebpReader>(path, std::move(file));
    reader->read_header();
    return reader;
}

} // namespace snug::tool
