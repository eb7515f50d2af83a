#include "image/read.h"

#include "image/orientation.h"
#include "image/png_write.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <array>

namespace snug::tool {
namespace {

std::string lower_case_ending(std::string_view name) {
    return ascii_lower(name.substr(std::min(name.rfind('.'), name.size())));
}

} // namespace

bool has_image_ending(std::string_view name) {
    constexpr std::array<std::string_view, 8> kEndings{".png", ".apng", ".jpg",  ".jpeg",
                                                       ".jpe", ".jfif", ".webp", ".gif"};
    return std::ranges::count(kEndings, lower_case_ending(name)) > 0;
}

bool has_unread_image_ending(std::string_view name) {
    constexpr auto kEndings = std::to_array<std::string_view>(
        {".ase", ".aseprite", ".avif", ".bmp", ".dds",  ".exr",  ".heic", ".heif",
         ".ico", ".jxl",      ".kra",  ".ktx", ".ktx2", ".ora",  ".pcx",  ".psb",
         ".psd", ".qoi",      ".svg",  ".tga", ".tif",  ".tiff", ".xcf"});
    return std::ranges::count(kEndings, lower_case_ending(name)) > 0;
}

ImageFile::ImageFile(fs::path path)
    : path_(std::move(path)), decoder_(open_image(path_, false)), tags_(decoder_->tags()) {}

Image ImageFile::read_still() { return Orientation::from_exif(tags_.exif).upright(decoder_->decode()); }

void ImageFile::read_frames(const std::function<void(Image frame, int32_t milliseconds)> &take) {
    // Many files ask for no delay, and count on browsers to slow them down.
    constexpr int32_t kLongestIgnoredDelay = 10;
    const Orientation orientation = Orientation::from_exif(tags_.exif);
    decoder_->decode_frames([&](const Image &canvas, int32_t milliseconds) {
        take(orientation.upright(cut_out(canvas, {0, 0, canvas.size().w, canvas.size().h})),
             milliseconds > kLongestIgnoredDelay ? milliseconds : kUsualFrameDuration);
    });
}

Image read_image(const fs::path &path) { return ImageFile(path).read_still(); }

ImageTags read_tags(const fs::path &path) {
    try {
        std::error_code missing;
        return fs::is_regular_file(path, missing) ? ImageFile(path).tags() : ImageTags();
    } catch (const Error &) {
        return {};
    }
}

bool shows_pixels(const fs::path &path, uint64_t pixel_hash) {
    try {
        const Image image = read_image(path);
        if (hash_rows(image) == pixel_hash) return true;
        return text_of_untouched_png(read_if_present(path).value_or("")).empty() &&
               hash_rows(cut_out(image, {0, 0, image.size().w, image.size().h})) == pixel_hash;
    } catch (const Error &) {
        return false;
    }
}

} // namespace snug::tool
