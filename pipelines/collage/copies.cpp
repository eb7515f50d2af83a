#include "pipelines/collage/copies.h"

#include "support/error.h"
#include "support/hash.h"

#include <map>

namespace snug::tool {
namespace {

// 0 if the file cannot be read. Drawing will name the cause.
uint64_t hash_of_photo_file(const Reader &reader, const std::string &name) try {
    const std::unique_ptr<Stream> stream = reader.open(name);
    std::string piece(size_t{1} << 16, '\0');
    Hash hash;
    while (const size_t count = stream->read(piece)) hash.add(std::string_view(piece).substr(0, count));
    return hash.value();
} catch (const Error &) {
    return 0;
}

// The shape is rounded, as the sides of a resized copy are.
uint64_t hash_of_moment(const Photo &photo) {
    const auto [w, h] = photo.size;
    return Hash().add(std::string_view(photo.date)).add((48 * w + h / 2) / h).value();
}

} // namespace

bool may_be_one_photo(const Photo &a, const Photo &b) {
    const double stretch = double(a.size.w) * b.size.h / (double(a.size.h) * b.size.w);
    // Either may lack the date, or its fraction of a second.
    return stretch > 0.98 && stretch < 1.02 && (a.date.starts_with(b.date) || b.date.starts_with(a.date));
}

void find_copies(std::span<Photo> photos, const Reader &reader, const Context &context) {
    std::map<uint64_t, size_t> count_by_length;
    for (const Photo &photo : photos) ++count_by_length[photo.file_bytes];
    std::vector<uint64_t> keys(photos.size());
    context.run("comparing", photos.size(), [&](size_t i) {
        const Photo &photo = photos[i];
        if (!photo.date.empty())
            keys[i] = hash_of_moment(photo);
        else if (photo.file_bytes > 0 && count_by_length.at(photo.file_bytes) > 1)
            keys[i] = hash_of_photo_file(reader, photo.file);
    });
    std::map<uint64_t, size_t> first_by_key;
    for (size_t i = 0; i < photos.size(); ++i) {
        const size_t first = first_by_key.emplace(keys[i], i).first->second;
        if (keys[i] != 0 && first != i) photos[i].subject = photos[first].subject = uint32_t(first + 1);
    }
}

} // namespace snug::tool
