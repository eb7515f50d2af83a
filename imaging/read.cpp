#include "imaging/read.h"

#include "imaging/orientation.h"
#include "imaging/pixels.h"
#include "support/error.h"

namespace snug::tool {
namespace {

bool is_lossy_page(const Reader &reader, const std::string &name, uint64_t pixel_hash) {
    return !name.ends_with(".png") &&
           hash_of_lossy_file(reader.read_if_present(name).value_or("")) == pixel_hash;
}

} // namespace

ImageFile::ImageFile(std::unique_ptr<Stream> source, Artwork artwork, LibraryLoader load)
    : decoder_(open_image(std::move(source), Tags::kCheap, artwork, load)), tags_(decoder_->tags()) {}

Image ImageFile::read_still() { return Orientation::from_exif(tags_.exif).upright(decoder_->decode()); }

void ImageFile::read_frames(const std::function<void(Image frame, int32_t milliseconds)> &take) {
    // Many files ask for no delay, and count on browsers to slow them down.
    const int32_t longest_ignored = decoder_->has_exact_durations() ? 0 : 10;
    const Orientation orientation = Orientation::from_exif(tags_.exif);
    decoder_->decode_frames([&](const Image &canvas, int32_t milliseconds) {
        take(orientation.upright(crop(canvas, {0, 0, canvas.size().w, canvas.size().h})),
             milliseconds > longest_ignored ? milliseconds : kUsualFrameDuration);
    });
}

ImageTags read_tags(const Reader &reader, const std::string &name) {
    try {
        return reader.identify(name) ? ImageFile(reader.open(name)).tags() : ImageTags();
    } catch (const Error &) {
        return {};
    }
}

bool shows_pixels(const Reader &reader, const std::string &name, uint64_t pixel_hash) {
    try {
        if (is_lossy_page(reader, name, pixel_hash)) return true;
        ImageFile file(reader.open(name));
        const Image image = file.read_still();
        if (hash_rows(image) == pixel_hash) return true;
        return !file.is_untouched_png() &&
               hash_rows(cut_out(image, {0, 0, image.size().w, image.size().h})) == pixel_hash;
    } catch (const Error &) {
        return false;
    }
}

} // namespace snug::tool
