#include "pipelines/collage/page_file.h"

#include "imaging/jpeg_write.h"
#include "imaging/png_write.h"
#include "imaging/read.h"
#include "pipelines/collage/pdf.h"
#include "pipelines/pages/seal.h"
#include "support/hash.h"
#include "support/names.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

constexpr std::string_view kPagePrefix = "collage-";
// The number is the mark's version. A hash follows, since editors keep comments: of the picture's bytes in
// version 1, and of its pixels in version 2, which thus outlives a PNG optimiser. A JPEG or PDF has
// version 1.
constexpr std::string_view kPageMark = "snugpack collage 1 ";
constexpr std::string_view kPngPageMark = "snugpack collage 2";
// After the hash, on a page that goes across monitors. A wallpaper is set up differently then.
constexpr std::string_view kSpannedWord = " spanned";
constexpr size_t kHashDigits = 16;

// For a file that holds a mark, whatever its digits are.
std::string mark_for(std::string_view file) {
    constexpr size_t kChunkChecksum = 4; // in a PNG, it depends on the mark
    const size_t picture = file.find(kPageMark) + kPageMark.size() + kHashDigits + kChunkChecksum;
    return fmt::format("{}{:016x}", kPageMark,
                       Hash().add(file.substr(std::min(picture, file.size()))).value());
}

std::string blank_mark() { return std::string(kPageMark) + std::string(kHashDigits, '0'); }

std::string with_mark_filled_in(std::string file) {
    const std::string mark = mark_for(file);
    file.replace(file.find(kPageMark), mark.size(), mark);
    return file;
}

bool is_page_comment(std::string_view comment) {
    return comment.starts_with(kPageMark) || comment.starts_with(kPngPageMark);
}

// Empty unless the file is a PDF that opens with one.
std::string_view mark_in_pdf(std::string_view file) {
    const std::string_view comment = first_pdf_comment(file);
    return comment.starts_with(kPageMark) ? comment : std::string_view();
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
    const std::string_view ending = settings.monitors.size() > 1 ? kSpannedWord : "";
    const int32_t dpi = settings.resolution();
    if (settings.format == CollageFormat::kJpeg)
        return with_mark_filled_in(encode_jpeg(image, settings.quality, blank_mark().append(ending), dpi));
    const PngBands png = encode_png_bands(image, Turn::kNone, 0, 0, image.size());
    std::string file = join_png(image.size(), png.bands, kPngCommentKeyword,
                                with_pixel_hash(kPngPageMark, png.pixel_hash).append(ending));
    if (dpi > 0) add_png_resolution(file, dpi);
    return file;
}

std::string collage_pdf_name(const std::string &folder) { return in_folder(folder, "collage.pdf"); }

std::string encode_collage_pdf(size_t page_count, const std::function<std::string(size_t)> &jpeg_of,
                               const CollageSettings &settings) {
    return with_mark_filled_in(encode_pdf(page_count, jpeg_of, settings.page_size(),
                                          settings.paper_size().value_or(Paper{}), blank_mark()));
}

bool is_collage_page(const Reader &reader, const std::string &name) {
    return is_page_comment(read_tags(reader, name).comment);
}

bool is_spanned_page(const Reader &reader, const std::string &name) {
    const std::string comment = read_tags(reader, name).comment;
    return is_page_comment(comment) && comment.ends_with(kSpannedWord);
}

bool is_collage_pdf(const Reader &reader, const std::string &name) {
    return !mark_in_pdf(reader.read_if_present(name).value_or("")).empty();
}

bool is_untouched_collage_file(const Reader &reader, const std::string &name) {
    const auto bytes = [&] { return reader.read_if_present(name).value_or(""); };
    if (name.ends_with(".pdf")) {
        const std::string file = bytes();
        return !mark_in_pdf(file).empty() && mark_in_pdf(file) == mark_for(file);
    }
    std::string comment = read_tags(reader, name).comment;
    if (comment.ends_with(kSpannedWord)) comment.resize(comment.size() - kSpannedWord.size());
    return comment.starts_with(kPageMark) ? comment == mark_for(bytes())
                                          : is_sealed_picture(reader, name, kPngPageMark, comment);
}

} // namespace snug::tool
