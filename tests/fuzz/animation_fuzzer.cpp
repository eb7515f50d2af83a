// An animated PNG or GIF, whose frames our own code finds and composes. A PNG's checksums are mended first,
// or few inputs would get past them.
#include "fuzz/reading.h"
#include "imaging/importers.h"
#include "imaging/png_chunks.h"

namespace snug::test {
namespace {

std::string with_right_checksums(std::string_view file) {
    if (!file.starts_with(tool::kPngSignature)) return std::string(file);
    std::string png(tool::kPngSignature);
    for (file.remove_prefix(png.size()); file.size() >= tool::kChunkOverhead;) {
        const size_t length = std::min<size_t>(uint8_t(file[3]), file.size() - tool::kChunkOverhead);
        tool::append_chunk(png, file.substr(4, 4), file.substr(8, length));
        file.remove_prefix(length + tool::kChunkOverhead);
    }
    return png;
}

} // namespace

void fuzz_animation(std::span<const uint8_t> bytes) {
    constexpr int64_t kMaxPixelsTried = 1 << 16;
    read_or_refuse("animation", [&] {
        const std::unique_ptr<tool::Decoder> decoder = tool::open_image(
            stream_of("animation", with_right_checksums(as_text(bytes))), tool::Tags::kCheap);
        const Size size = decoder->size();
        if (int64_t{size.w} * size.h > kMaxPixelsTried) return;
        size_t left = decoder->playback().frame_count;
        decoder->decode_frames([&](const tool::Image &frame, int32_t /*milliseconds*/) {
            require(left-- > 0 && frame.size().w == size.w && frame.size().h == size.h,
                    "a frame was not announced");
        });
        require(left == 0, "a frame is missing");
    });
}

} // namespace snug::test
