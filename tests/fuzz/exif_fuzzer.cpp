// The EXIF block of a photo.
#include "fuzz/reading.h"
#include "imaging/exif.h"

namespace snug::test {

void fuzz_exif(std::span<const uint8_t> bytes) {
    constexpr uint16_t kOrientation = 0x112;
    const std::optional<uint16_t> value = tool::exif_short(as_text(bytes), kOrientation);
    const std::string longer = std::string(as_text(bytes)) + "more than an entry";
    require(!value || tool::exif_short(longer, kOrientation) == value, "a value depends on what follows it");
}

} // namespace snug::test
