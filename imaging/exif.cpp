// TIFF 6.0, section 2: a header gives the byte order and the place of a directory, which is a count and then
// entries of a tag, a type, a count and a value.
#include "imaging/exif.h"

#include <algorithm>
#include <optional>

namespace snug::tool {
namespace {

class ExifData {
  public:
    enum Type : uint32_t { kText = 2, kShort = 3, kLong = 4, kDirectory = 13 };

    explicit ExifData(std::string_view exif) {
        using namespace std::string_view_literals;
        // Some writers of WebP have left the prefix in.
        if (exif.starts_with(kExifPrefix)) exif.remove_prefix(kExifPrefix.size());
        is_big_endian_ = exif.starts_with("MM\0*"sv);
        if (is_big_endian_ || exif.starts_with("II*\0"sv)) bytes_ = exif;
    }

    uint32_t first_directory() const { return number(4, 4); }

    std::optional<uint32_t> lone_number(uint32_t directory, uint16_t tag, Type type) const {
        const std::optional<uint64_t> entry = find(directory, tag, type);
        if (!entry || number(*entry + 4, 4) != 1) return std::nullopt;
        return number(*entry + 8, type == kShort ? 2 : 4);
    }

    std::string_view text(uint32_t directory, uint16_t tag) const {
        const std::optional<uint64_t> entry = find(directory, tag, kText);
        if (!entry) return {};
        const uint32_t length = number(*entry + 4, 4);
        const uint64_t start = length <= 4 ? *entry + 8 : number(*entry + 8, 4);
        return start + length <= bytes_.size() ? bytes_.substr(size_t(start), length) : std::string_view();
    }

  private:
    // 0 past the end.
    uint32_t number(uint64_t at, size_t length) const {
        uint32_t value = 0;
        for (size_t i = 0; i < length && at + length <= bytes_.size(); ++i)
            value = value << 8 | uint8_t(bytes_[size_t(at) + (is_big_endian_ ? i : length - 1 - i)]);
        return value;
    }

    std::optional<uint64_t> find(uint32_t directory, uint16_t tag, Type type) const {
        constexpr uint64_t kEntryBytes = 12;
        uint64_t entry = uint64_t{directory} + 2;
        for (uint32_t left = number(directory, 2); left > 0 && entry + kEntryBytes <= bytes_.size(); --left) {
            if (number(entry, 2) == tag && number(entry + 2, 2) == type) return entry;
            entry += kEntryBytes;
        }
        return std::nullopt;
    }

    std::string_view bytes_;
    bool is_big_endian_;
};

std::string date_in(const ExifData &data) {
    constexpr uint16_t kSaved = 0x132, kCameraDirectory = 0x8769, kTaken = 0x9003, kScanned = 0x9004;
    constexpr uint16_t kTakenFraction = 0x9291;
    const uint32_t first = data.first_directory();
    // Some programs put the camera's tags into the first directory.
    const uint32_t camera =
        data.lone_number(first, kCameraDirectory, ExifData::kLong)
            .value_or(data.lone_number(first, kCameraDirectory, ExifData::kDirectory).value_or(first));
    std::string date = tidy_exif_date(data.text(camera, kTaken), data.text(camera, kTakenFraction));
    if (date.empty()) date = tidy_exif_date(data.text(camera, kScanned));
    return date.empty() ? tidy_exif_date(data.text(first, kSaved)) : date;
}

} // namespace

// Writers differ in the separators. A camera whose clock was never set gives zeros or spaces.
std::string tidy_exif_date(std::string_view text, std::string_view fraction) {
    std::string date = "0000:00:00 00:00:00";
    if (text.size() < date.size() || text.starts_with("0000")) return {};
    for (size_t i = 0; i < date.size(); ++i) {
        if (date[i] != '0') continue;
        if (text[i] < '0' || text[i] > '9') return {};
        date[i] = text[i];
    }
    fraction = fraction.substr(0, std::min<size_t>(fraction.find_first_not_of("0123456789"), 9));
    return fraction.empty() ? date : date.append(".").append(fraction);
}

Exif read_exif(std::string_view block) {
    constexpr uint16_t kOrientation = 0x112;
    const ExifData data(block);
    return {uint16_t(data.lone_number(data.first_directory(), kOrientation, ExifData::kShort).value_or(1)),
            date_in(data)};
}

} // namespace snug::tool
