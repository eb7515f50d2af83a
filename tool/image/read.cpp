#include "image/read.h"

#include "image/decoder.h"
#include "image/orientation.h"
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
    constexpr std::array<std::string_view, 7> kEndings{".png",  ".jpg",  ".jpeg", ".jpe",
                                                       ".jfif", ".webp", ".gif"};
    return std::ranges::count(kEndings, lower_case_ending(name)) > 0;
}

bool has_unread_image_ending(std::string_view name) {
    constexpr std::array<std::string_view, 10> kEndings{".avif", ".bmp", ".heic", ".heif", ".jxl",
                                                        ".psd",  ".svg", ".tga",  ".tif",  ".tiff"};
    return std::ranges::count(kEndings, lower_case_ending(name)) > 0;
}

Image read_image(const fs::path &path) {
    const std::unique_ptr<Decoder> decoder = open_image(path, false);
    const Orientation orientation = Orientation::from_exif(decoder->tags().exif);
    return orientation.upright(decoder->decode());
}

} // namespace snug::tool
