// exif.cpp describes the layout.
#include "imaging/exif_write.h"

#include <vector>

namespace snug::tool {
namespace {

constexpr uint16_t kExifOrientationEntry = 0x112;

struct NewExifEntry {
    uint16_t tag, type;
    uint32_t count, value;
};

void append_little_endian(std::string &bytes, uint32_t value, size_t count) {
    for (size_t i = 0; i < count; ++i) bytes += char(value >> 8 * i);
}

// Returns its place.
uint32_t append_exif_directory(std::string &exif, const std::vector<NewExifEntry> &entries) {
    const auto place = uint32_t(exif.size());
    append_little_endian(exif, uint32_t(entries.size()), 2);
    for (const NewExifEntry &entry : entries) {
        append_little_endian(exif, entry.tag, 2);
        append_little_endian(exif, entry.type, 2);
        append_little_endian(exif, entry.count, 4);
        append_little_endian(exif, entry.value, 4);
    }
    append_little_endian(exif, 0, 4); // no directory follows
    return place;
}

} // namespace

std::string make_exif(uint16_t orientation, std::string_view date_changed, std::string_view date_taken) {
    constexpr uint16_t kText = 2, kShort = 3, kLong = 4;
    constexpr uint16_t kDateTime = 0x132, kExifDirectory = 0x8769, kDateTimeOriginal = 0x9003;
    constexpr uint32_t kDateLength = 19;
    std::string exif(8, '\0'); // the header, which is known last
    const auto append_date = [&](uint16_t tag, std::string_view date) {
        const NewExifEntry entry{tag, kText, kDateLength + 1, uint32_t(exif.size())};
        exif.append(date).push_back('\0');
        return entry;
    };
    std::vector<NewExifEntry> entries{{kExifOrientationEntry, kShort, 1, orientation}};
    if (date_changed.size() == kDateLength) entries.push_back(append_date(kDateTime, date_changed));
    if (date_taken.size() == kDateLength) {
        const NewExifEntry taken = append_date(kDateTimeOriginal, date_taken);
        entries.push_back({kExifDirectory, kLong, 1, append_exif_directory(exif, {taken})});
    }
    std::string header("II*\0", 4);
    append_little_endian(header, append_exif_directory(exif, entries), 4);
    return exif.replace(0, header.size(), header);
}

std::string with_upright_orientation(std::string exif) {
    constexpr uint64_t kEntryBytes = 12;
    const bool is_big_endian = exif.starts_with("MM");
    const auto number = [&](uint64_t at, size_t bytes) {
        uint32_t value = 0;
        for (size_t i = 0; i < bytes && at + bytes <= exif.size(); ++i)
            value = value << 8 | uint8_t(exif[size_t(at) + (is_big_endian ? i : bytes - 1 - i)]);
        return value;
    };
    const uint64_t directory = number(4, 4);
    uint64_t entry = directory + 2;
    for (uint32_t left = number(directory, 2); left > 0 && entry + kEntryBytes <= exif.size(); --left) {
        if (number(entry, 2) == kExifOrientationEntry)
            exif.replace(size_t(entry) + 8, 2, is_big_endian ? "\0\1" : "\1\0", 2);
        entry += kEntryBytes;
    }
    return exif;
}

} // namespace snug::tool
