#include "imaging/apng.h"

#include "imaging/png_chunks.h"
#include "support/error.h"

namespace snug::tool {

AnimatedPng::AnimatedPng(std::string file, Size size, const std::string &name)
    : file_(std::move(file)), size_(size), name_(name) {
    std::string_view rest = std::string_view(file_).substr(std::min(kPngSignature.size(), file_.size()));
    // One frame past the limit is enough for the caller to refuse the file.
    while (rest.size() >= kChunkOverhead && rest.substr(4, 4) != "IEND" &&
           frames_.size() <= kMaxAnimationFrames) {
        const size_t length = number_at(rest, 0);
        if (length > rest.size() - kChunkOverhead) throw Error("{}: the PNG file is cut short", name_);
        if (libdeflate_crc32(0, &rest[4], 4 + length) != number_at(rest, 8 + length) &&
            (rest[4] == 'f' || rest.substr(4, 4) == "IDAT"))
            throw_damaged("a frame's checksum is wrong");
        take_chunk(rest.substr(4, 4), rest.substr(8, length));
        rest.remove_prefix(length + kChunkOverhead);
    }
    if (rest.size() < kChunkOverhead && frames_.size() < announced_frames_)
        throw Error("{}: the PNG file is cut short", name_);
}

void AnimatedPng::take_chunk(std::string_view type, std::string_view data) {
    constexpr size_t kSequenceNumber = 4;
    if (type == "IHDR" && data.size() > 8) pixel_format_ = data.substr(8);
    if (type == "PLTE" && data.size() <= 3 * 256) palette_ = data;
    if (type == "tRNS" && data.size() <= 256) transparency_ = data;
    if (type == "acTL" && data.size() == 8) {
        announced_frames_ = number_at(data, 0);
        plays_ = int32_t(std::min<uint32_t>(number_at(data, 4), INT32_MAX));
    }
    if (type == "fcTL") start_frame(data);
    // Pixels before the first frame are for viewers that cannot animate.
    if (frames_.empty()) return;
    if (type == "IDAT") frames_.back().data.push_back(data);
    if (type == "fdAT" && data.size() > kSequenceNumber)
        frames_.back().data.push_back(data.substr(kSequenceNumber));
}

void AnimatedPng::start_frame(std::string_view control) {
    if (control.size() != 26) throw_damaged("a frame's header is not valid");
    const int64_t w = number_at(control, 4), h = number_at(control, 8);
    const int64_t x = number_at(control, 12), y = number_at(control, 16);
    if (w == 0 || h == 0 || x + w > size_.w || y + h > size_.h)
        throw_damaged("a frame lies outside the picture");
    const uint32_t disposal = number_at(control, 24, 1), blending = number_at(control, 25, 1);
    if (disposal > 2 || blending > 1) throw_damaged("a frame's header is not valid");
    const uint32_t per_second = number_at(control, 22, 2) != 0 ? number_at(control, 22, 2) : 100;
    frames_.push_back({{int32_t(w), int32_t(h)},
                       {int32_t(x), int32_t(y), blending == 1, Disposal(disposal)},
                       int32_t((1000 * number_at(control, 20, 2) + per_second / 2) / per_second),
                       {}});
}

std::string AnimatedPng::as_file(const StoredFrame &frame) const {
    std::string png(kPngSignature);
    append_chunk(png, "IHDR",
                 big_endian(uint32_t(frame.size.w)) + big_endian(uint32_t(frame.size.h)) +
                     std::string(pixel_format_));
    if (!palette_.empty()) append_chunk(png, "PLTE", palette_);
    if (!transparency_.empty()) append_chunk(png, "tRNS", transparency_);
    for (const std::string_view data : frame.data) append_chunk(png, "IDAT", data);
    append_chunk(png, "IEND", "");
    return png;
}

void AnimatedPng::decode_frames(OpenImage open_png, const FrameSink &take) const {
    AnimationCanvas canvas(size_);
    for (const StoredFrame &frame : frames_) {
        const Image pixels =
            open_png(memory_stream(name_, as_file(frame)), Tags::kCheap, load_no_library)->decode();
        take(canvas.draw(pixels, frame.control), frame.milliseconds);
    }
}

void AnimatedPng::throw_damaged(std::string_view detail) const {
    throw Error("{}: the PNG file is damaged ({})", name_, detail);
}

} // namespace snug::tool
