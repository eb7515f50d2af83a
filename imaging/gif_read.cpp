#include "imaging/animation_canvas.h"
#include "imaging/importers.h"
#include "imaging/pixels.h"

#include <gif_lib.h>

#include <array>
#include <vector>

namespace snug::tool {
namespace {

class GifReader final : public Decoder {
  public:
    explicit GifReader(std::unique_ptr<Stream> from) : Decoder(std::move(from), "GIF") {}
    ~GifReader() override { DGifCloseFile(gif_, nullptr); }

    // From the file's start up to the first frame's pixels.
    void read_header(Tags /*tags*/) {
        DGifCloseFile(std::exchange(gif_, nullptr), nullptr);
        int error = 0;
        rewind();
        gif_ = DGifOpen(this, read_bytes, &error);
        if (!gif_) fail(error);
        if (!find_frame()) has_run_out() ? throw_cut_short() : throw_damaged("it has no frame");
        // As in browsers, a canvas grows to hold its first frame.
        const GifImageDesc &frame = gif_->Image;
        set_size(std::max(gif_->SWidth, frame.Left + frame.Width),
                 std::max(gif_->SHeight, frame.Top + frame.Height));
    }

    bool looks_whole() override { return file_ends_with(std::string_view("\0;", 2)); }

    Image decode() override {
        Image image(size());
        blit(read_frame(), Turn::kNone, gif_->Image.Left, gif_->Image.Top, image);
        return image;
    }

    // The file does not say how many frames it has, so this passes over their pixels.
    Playback playback() override {
        size_t count = 0;
        int64_t pixels = 0;
        do {
            refuse_vast_animation(++count, pixels += int64_t{gif_->Image.Width} * gif_->Image.Height);
            int code_size = 0;
            GifByteType *block = nullptr;
            check(DGifGetCode(gif_, &code_size, &block));
            while (block) check(DGifGetCodeNext(gif_, &block));
        } while (find_frame());
        read_header({});
        return {count, plays_};
    }

    void decode_frames(const FrameSink &take) override {
        AnimationCanvas canvas(size());
        do {
            const Disposal disposal = control_.DisposalMode == DISPOSE_BACKGROUND ? Disposal::kClear
                                      : control_.DisposalMode >= DISPOSE_PREVIOUS ? Disposal::kRestore
                                                                                  : Disposal::kKeep;
            take(canvas.draw(read_frame(), {gif_->Image.Left, gif_->Image.Top, true, disposal}),
                 10 * control_.DelayTime);
        } while (find_frame());
    }

  private:
    static int read_bytes(GifFileType *gif, GifByteType *bytes, int count) {
        return int(static_cast<GifReader *>(gif->UserData)->read_some(bytes, size_t(count)));
    }

    [[noreturn]] void fail(int error) const {
        if (has_run_out()) throw_cut_short();
        const char *text = GifErrorString(error);
        throw_damaged(text ? text : "its blocks are not valid");
    }

    void check(int status) const {
        if (status == GIF_ERROR) fail(gif_->Error);
    }

    // Up to the next frame's pixels. As in browsers, a missing or wrong last byte ends the file too.
    bool find_frame() {
        control_ = {DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};
        for (GifRecordType record = UNDEFINED_RECORD_TYPE; record != IMAGE_DESC_RECORD_TYPE;) {
            if (DGifGetRecordType(gif_, &record) == GIF_ERROR || record == TERMINATE_RECORD_TYPE)
                return false;
            if (record == EXTENSION_RECORD_TYPE) read_extension();
        }
        // giflib would keep a list of all frames, and copy it for each new one.
        GifFreeSavedImages(gif_);
        gif_->ImageCount = 0;
        check(DGifGetImageDesc(gif_));
        return true;
    }

    void read_extension() {
        int code = 0;
        GifByteType *block = nullptr; // its first byte is its length
        check(DGifGetExtension(gif_, &code, &block));
        if (code == GRAPHICS_EXT_FUNC_CODE && block) DGifExtensionToGCB(block[0], block + 1, &control_);
        const bool gives_repeats = code == APPLICATION_EXT_FUNC_CODE && block &&
                                   std::string(block + 1, block + 1 + block[0]) == "NETSCAPE2.0";
        while (block) {
            check(DGifGetExtensionNext(gif_, &block));
            if (!gives_repeats || !block || block[0] < 3 || block[1] != 1) continue;
            const int32_t repeats = block[2] | block[3] << 8;
            plays_ = repeats == 0 ? 0 : repeats + 1;
        }
    }

    // Only the part that lies on the canvas, since a later frame may claim any size.
    Image read_frame() {
        const GifImageDesc &frame = gif_->Image;
        if (frame.Width < 1 || frame.Height < 1) throw_damaged("a frame has no pixels");
        const std::array<Pixel, 256> colours = palette();
        Image image = Image::unfilled({std::clamp(size().w - frame.Left, 0, frame.Width),
                                       std::clamp(size().h - frame.Top, 0, frame.Height)});
        std::vector<GifPixelType> indices(size_t(frame.Width));
        const auto read_rows = [&](int32_t first, int32_t step) {
            for (int32_t y = first; y < frame.Height; y += step) {
                check(DGifGetLine(gif_, indices.data(), frame.Width));
                if (y >= image.size().h) continue;
                std::ranges::transform(std::span(indices).first(size_t(image.size().w)), image.row(y).begin(),
                                       [&](GifPixelType index) { return colours[index]; });
            }
        };
        read_rows(0, frame.Interlace ? 8 : 1);
        if (frame.Interlace)
            for (const int32_t step : {8, 4, 2}) read_rows(step / 2, step);
        return image;
    }

    std::array<Pixel, 256> palette() const {
        const ColorMapObject *map = gif_->Image.ColorMap ? gif_->Image.ColorMap : gif_->SColorMap;
        if (!map) throw_damaged("it has no colour table");
        std::array<Pixel, 256> colours{};
        colours.fill({0, 0, 0, 255});
        std::ranges::transform(std::span(map->Colors, size_t(map->ColorCount)), colours.begin(),
                               [](GifColorType c) {
                                   return Pixel{c.Red, c.Green, c.Blue, 255};
                               });
        if (control_.TransparentColor != NO_TRANSPARENT_COLOR)
            colours[size_t(control_.TransparentColor)] = {};
        return colours;
    }

    GifFileType *gif_ = nullptr;
    GraphicsControlBlock control_{}; // of the next frame
    int32_t plays_ = 1;
};

} // namespace

extern constexpr Importer kGifImporter{
    "GIF", ".gif", [](std::string_view start) { return start.starts_with("GIF8"); }, open_as<GifReader>};

} // namespace snug::tool
