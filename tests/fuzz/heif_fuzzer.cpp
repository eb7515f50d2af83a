// The boxes of a HEIC or AVIF file that we read before libheif does.
#include "fuzz/reading.h"
#include "imaging/heif/boxes.h"

namespace snug::test {

void fuzz_heif(std::span<const uint8_t> bytes) {
    std::string file(as_text(bytes));
    if (tool::heif_brand(file) == tool::HeifBrand::kNone) return;
    const tool::HeifEnd end = tool::heif_end(file);
    const tool::HeifProperties properties = tool::take_heif_properties(file);
    require(file.size() == bytes.size() && tool::heif_end(file) == end, "the file's boxes have moved");
    require(tool::take_heif_properties(file).transforms.empty(), "libheif would apply a transform again");

    constexpr Size kStored{67, 40};
    const std::optional<tool::HeifView> view = tool::heif_view(kStored, properties.transforms);
    if (!view) return;
    const auto [x, y, w, h] = view->crop;
    require(x >= 0 && y >= 0 && w > 0 && h > 0 && x + w <= kStored.w && y + h <= kStored.h,
            "the crop leaves the picture");
}

} // namespace snug::test
