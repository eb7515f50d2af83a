#include "image/decoder.h"

#include "support/error.h"

#include <array>

namespace snug::tool {

void Decoder::decode_rows(const RowSink &take) {
    const Image image = decode();
    for (int32_t y = 0; y < image.size().h; ++y) take(image.row(y));
}

void Decoder::set_size(int64_t w, int64_t h) {
    if (w < 1 || h < 1) throw_damaged("it has no pixels");
    if (std::max(w, h) > SNUG_MAX_SIDE || w * h > kMaxPixels)
        throw Error("{}: {}x{} is over the limit of {} pixels, and {} on a side", path_.string(), w, h,
                    kMaxPixels, SNUG_MAX_SIDE);
    size_ = {int32_t(w), int32_t(h)};
}

void Decoder::refuse_vast_animation(size_t frame_count, int64_t pixels) const {
    if (frame_count > kMaxAnimationFrames ||
        std::max(pixels, int64_t(frame_count) * size_.w * size_.h) > kMaxAnimationPixels)
        throw Error("{}: the animation is over the limit of {} frames, and {} pixels in all", path_.string(),
                    kMaxAnimationFrames, kMaxAnimationPixels);
}

std::string Decoder::read_whole() const {
    constexpr size_t kMaxBytes = size_t{1} << 30;
    if (std::fseek(file(), 0, SEEK_SET) != 0)
        throw Error("{}: cannot read: {}", path_.string(), last_system_error());
    return read_all(file(), path_.string(), kMaxBytes);
}

void Decoder::throw_cut_short() const {
    throw Error("{}: the {} file is cut short", path_.string(), format_);
}

void Decoder::throw_damaged(std::string_view detail) const {
    throw Error("{}: the {} file is damaged ({})", path_.string(), format_, detail);
}

bool Decoder::file_ends_with(std::string_view bytes) const {
    const long position = std::ftell(file());
    std::string end(bytes.size(), '\0');
    const bool is_read = std::fseek(file(), -long(end.size()), SEEK_END) == 0 &&
                         std::fread(end.data(), 1, end.size(), file()) == end.size();
    return std::fseek(file(), position, SEEK_SET) == 0 && is_read && end == bytes;
}

std::unique_ptr<Decoder> open_image(const fs::path &path, bool with_png_tags) {
    File file = open_to_read(path);
    std::array<char, 12> buffer{};
    const std::string_view start(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file.get()));
    if (std::ferror(file.get()) != 0 || std::fseek(file.get(), 0, SEEK_SET) != 0)
        throw Error("{}: cannot read: {}", path.string(), last_system_error());

    if (start.starts_with("\x89PNG")) return open_png(path, std::move(file), with_png_tags);
    if (start.starts_with("\xff\xd8")) return open_jpeg(path, std::move(file));
    if (start.starts_with("RIFF") && start.ends_with("WEBP")) return open_webp(path, std::move(file));
    if (start.starts_with("GIF8")) return open_gif(path, std::move(file));
    throw Error("{}: not a PNG, JPEG, WebP or GIF image{}", path.string(),
                start.empty() ? ": the file is empty" : "");
}

} // namespace snug::tool
