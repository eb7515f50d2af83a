#include "image/read.h"

#include "image/decoder.h"
#include "image/orientation.h"
#include "support/text.h"

#include <algorithm>
#include <array>

namespace snug::tool {

bool has_image_ending(std::string_view name) {
    const std::string ending = ascii_lower(name.substr(std::min(name.rfind('.'), name.size())));
    constexpr std::array<std::string_view, 7> kEndings{".png",  ".jpg",  ".jpeg", ".jpe",
                                                       ".jfif", ".webp", ".gif"};
    return std::ranges::count(kEndings, ending) > 0;
}

Image read_image(const fs::path &path) {
    const std::unique_ptr<Decoder> decoder = open_image(path, false);
    const Orientation orientation = Orientation::from_exif(decoder->tags().exif);
    return orientation.upright(decoder->decode());
}

} // namespace snug::tool
