// The EXIF block of a photo.
#include "fuzz/reading.h"
#include "imaging/exif.h"

namespace snug::test {

void fuzz_exif(std::span<const uint8_t> bytes) {
    const tool::Exif exif = tool::read_exif(as_text(bytes));
    const tool::Exif longer = tool::read_exif(std::string(as_text(bytes)) + "more than an entry");
    require(exif.orientation == 1 || longer.orientation == exif.orientation,
            "a value depends on what follows it");
    require(exif.date.find_first_not_of("0123456789:. ") == std::string::npos,
            "a date would not sort by time");
}

} // namespace snug::test
