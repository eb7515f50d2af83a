#include "pipelines/collage/page_file.h"

#include "imaging/jpeg_write.h"
#include "imaging/png_write.h"
#include "imaging/read.h"
#include "pipelines/pages/seal.h"
#include "support/hash.h"
#include "support/names.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

constexpr std::string_view kPagePrefix = "collage-";
// The number is the mark's version. A hash follows, since editors keep comments: of the picture's bytes in
// version 1, and of its pixels in version 2, which thus outlives a PNG optimiser. A JPEG has version 1.
constexpr std::string_view kPageMark = "snugpack collage 1 ";
constexpr std::string_view kPngPageMark = "snugpack collage 2";
constexpr size_t kHashDigits = 16;

// For a file that holds a mark, whatever its digits are.
std::string mark_for(std::string_view file) {
    constexpr size_t kChunkChecksum = 4; // in a PNG, it depends on the mark
    const size_t picture = file.find(kPageMark) + kPageMark.size() + kHashDigits + kChunkChecksum;
    return fmt::format("{}{:016x}", kPageMark,
                       Hash().add(file.substr(std::min(picture, file.size()))).value());
}

} // namespace

std::string collage_page_name(const std::string &folder, size_t number, CollageFormat format) {
    return in_folder(
        folder, fmt::format("{}{}.{}", kPagePrefix, number, format == CollageFormat::kPng ? "png" : "jpg"));
}

bool has_collage_page_name(std::string_view file_name) {
    const std::string_view stem = without_extension(file_name);
    return (file_name.ends_with(".jpg") || file_name.ends_with(".png")) && stem.starts_with(kPagePrefix) &&
           stem.size() > kPagePrefix.size() &&
           stem.find_first_not_of("0123456789", kPagePrefix.size()) == std::string::npos;
}

std::string encode_collage_page(const Image &image, const CollageSettings &settings) {
    if (settings.format == CollageFormat::kJpeg) {
        const std::string blank = std::string(kPageMark) + std::string(kHashDigits, '0');
        std::string file = encode_jpeg(image, settings.quality, blank);
        return file.replace(file.find(blank), blank.size(), mark_for(file));
    }
    const PngBands png = encode_png_bands(image, Turn::kNone, 0, 0, image.size());
    return join_png(image.size(), png.bands, kPngCommentKeyword,
                    with_pixel_hash(kPngPageMark, png.pixel_hash));
}

bool is_collage_page(const Reader &reader, const std::string &name) {
    const std::string comment = read_tags(reader, name).comment;
    return comment.starts_with(kPageMark) || comment.starts_with(kPngPageMark);
}

bool is_untouched_collage_page(const Reader &reader, const std::string &name) {
    const std::string comment = read_tags(reader, name).comment;
    return comment.starts_with(kPageMark) ? comment == mark_for(reader.read_if_present(name).value_or(""))
                                          : is_sealed_picture(reader, name, kPngPageMark);
}

} // namespace snug::tool
