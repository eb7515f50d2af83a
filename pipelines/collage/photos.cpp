#include "pipelines/collage/photos.h"

#include "imaging/photo.h"
#include "pipelines/collage/page_file.h"
#include "support/error.h"

#include <mutex>

namespace snug::tool {

SkippedFile SkippedFile::from_message(const std::string &file, std::string_view message) {
    if (message.starts_with(file + ": ")) message.remove_prefix(file.size() + 2);
    return {file, std::string(message)};
}

Photos measure_photos(std::vector<std::string> files, const Reader &reader, const Context &context) {
    Photos photos{std::vector<Photo>(files.size()), {}, {}};
    std::mutex mutex;
    context.run("reading", files.size(), [&](size_t i) {
        try {
            if (is_collage_page(reader, files[i])) {
                const std::lock_guard lock(mutex);
                return photos.pages.push_back(files[i]);
            }
            std::unique_ptr<Stream> source = reader.open(files[i]);
            const uint64_t bytes = source->size().value_or(0);
            auto [size, date] = inspect_photo(std::move(source), reader.library_loader());
            photos.usable[i] = {
                .file = std::move(files[i]), .size = size, .date = std::move(date), .file_bytes = bytes};
        } catch (const Error &error) {
            const std::lock_guard lock(mutex);
            photos.skipped.push_back(SkippedFile::from_message(files[i], error.what()));
        }
    });
    std::erase_if(photos.usable, [](const Photo &photo) { return photo.file.empty(); });
    return photos;
}

} // namespace snug::tool
