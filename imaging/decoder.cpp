#include "imaging/decoder.h"

#include "support/error.h"

namespace snug::tool {

void Decoder::decode_rows(const RowSink &take) {
    const Image image = decode();
    for (int32_t y = 0; y < image.size().h; ++y) take(image.row(y));
}

void Decoder::set_size(int64_t w, int64_t h) {
    if (w < 1 || h < 1) throw_damaged("it has no pixels");
    if (std::max(w, h) > SNUG_MAX_SIDE || w * h > kMaxPixels)
        throw Error("{}: {}x{} is over the limit of {} pixels, and {} on a side", name(), w, h, kMaxPixels,
                    SNUG_MAX_SIDE);
    size_ = {int32_t(w), int32_t(h)};
}

void Decoder::refuse_vast_animation(size_t frame_count, int64_t pixels) const {
    if (frame_count > kMaxAnimationFrames ||
        std::max(pixels, int64_t(frame_count) * size_.w * size_.h) > kMaxAnimationPixels)
        throw Error("{}: the animation is over the limit of {} frames, and {} pixels in all", name(),
                    kMaxAnimationFrames, kMaxAnimationPixels);
}

void Decoder::throw_cut_short() const {
    if (read_failure_) std::rethrow_exception(read_failure_);
    throw Error("{}: the {} file is cut short", name(), title_);
}

void Decoder::throw_damaged(std::string_view detail) const {
    if (read_failure_) std::rethrow_exception(read_failure_);
    throw Error("{}: the {} file is damaged ({})", name(), title_, detail);
}

size_t Decoder::read_some(void *to, size_t count) noexcept {
    size_t given = 0;
    try {
        given = source_->read({static_cast<char *>(to), count});
    } catch (...) {
        read_failure_ = std::current_exception();
    }
    has_run_out_ |= given < count;
    return given;
}

void Decoder::rewind() {
    source_->seek(0);
    has_run_out_ = false;
}

std::string Decoder::read_whole() const {
    constexpr size_t kMaxBytes = size_t{1} << 30;
    const uint64_t position = source_->position();
    std::string bytes = source_->read_all(kMaxBytes);
    source_->seek(position);
    return bytes;
}

bool Decoder::file_ends_with(std::string_view bytes) const {
    const uint64_t position = source_->position(), length = source_->size().value_or(0);
    if (length < bytes.size()) return false;
    std::string end(bytes.size(), '\0');
    source_->seek(length - end.size());
    end.resize(source_->read(end));
    source_->seek(position);
    return end == bytes;
}

} // namespace snug::tool
