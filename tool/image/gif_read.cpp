#include "image/decoder.h"

#include <gif_lib.h>

#include <array>
#include <vector>

namespace snug::tool {
namespace {

class GifReader final : public Decoder {
  public:
    GifReader(const fs::path &path, File file) : Decoder(path, std::move(file), "GIF") {}
    ~GifReader() override { DGifCloseFile(gif_, nullptr); }

    // Up to the first frame's pixels.
    void read_header() {
        int error = 0;
        gif_ = DGifOpen(file(), read_bytes, &error);
        if (!gif_) fail(error);
        for (GifRecordType record = UNDEFINED_RECORD_TYPE; record != IMAGE_DESC_RECORD_TYPE;) {
            check(DGifGetRecordType(gif_, &record));
            if (record == TERMINATE_RECORD_TYPE) throw_damaged("it has no frame");
            if (record == EXTENSION_RECORD_TYPE) read_extension();
        }
        check(DGifGetImageDesc(gif_));
        // As in browsers, a canvas grows to hold its first frame.
        const GifImageDesc &frame = gif_->Image;
        set_size(std::max(gif_->SWidth, frame.Left + frame.Width),
                 std::max(gif_->SHeight, frame.Top + frame.Height));
    }

    bool looks_whole() override { return file_ends_with(std::string_view("\0;", 2)); }

    Image decode() override {
        const GifImageDesc &frame = gif_->Image;
        if (frame.Width < 1 || frame.Height < 1) throw_damaged("its frame has no pixels");
        const std::array<Pixel, 256> colours = palette();
        Image image(size());
        std::vector<GifPixelType> indices(size_t(frame.Width));
        const auto read_rows = [&](int32_t first, int32_t step) {
            for (int32_t y = first; y < frame.Height; y += step) {
                check(DGifGetLine(gif_, indices.data(), frame.Width));
                std::ranges::transform(indices, image.row(frame.Top + y).begin() + frame.Left,
                                       [&](GifPixelType index) { return colours[index]; });
            }
        };
        read_rows(0, frame.Interlace ? 8 : 1);
        if (frame.Interlace)
            for (const int32_t step : {8, 4, 2}) read_rows(step / 2, step);
        return image;
    }

  private:
    static int read_bytes(GifFileType *gif, GifByteType *bytes, int count) {
        return int(std::fread(bytes, 1, size_t(count), static_cast<std::FILE *>(gif->UserData)));
    }

    [[noreturn]] void fail(int error) const {
        if (std::feof(file()) != 0) throw_cut_short();
        const char *text = GifErrorString(error);
        throw_damaged(text ? text : "its blocks are not valid");
    }

    void check(int status) const {
        if (status == GIF_ERROR) fail(gif_->Error);
    }

    void read_extension() {
        int code = 0;
        GifByteType *block = nullptr; // its first byte is its length
        check(DGifGetExtension(gif_, &code, &block));
        GraphicsControlBlock control{};
        if (code == GRAPHICS_EXT_FUNC_CODE && block &&
            DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
            transparent_ = control.TransparentColor;
        while (block) check(DGifGetExtensionNext(gif_, &block));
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
        if (transparent_ != NO_TRANSPARENT_COLOR) colours[size_t(transparent_)] = {};
        return colours;
    }

    GifFileType *gif_ = nullptr;
    int transparent_ = NO_TRANSPARENT_COLOR;
};

} // namespace

std::unique_ptr<Decoder> open_gif(const fs::path &path, File file) {
    auto reader = std::make_unique<GifReader>(path, std::move(file));
    reader->read_header();
    return reader;
}

} // namespace snug::tool
