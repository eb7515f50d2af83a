#include "collage/page_files.h"

#include "image/jpeg_write.h"
#include "image/png_write.h"
#include "image/read.h"
#include "output/seal.h"
#include "support/hash.h"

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

std::string encode_page(const Image &image, const CollageJob &job) {
    if (job.format == CollageFormat::kJpeg) {
        const std::string blank = std::string(kPageMark) + std::string(kHashDigits, '0');
        std::string file = encode_jpeg(image, job.quality, blank);
        return file.replace(file.find(blank), blank.size(), mark_for(file));
    }
    const std::vector<PngBand> bands = encode_png_bands(image, Turn::kNone, 0, 0, image.size());
    return join_png(image.size(), bands, kPngCommentKeyword,
                    with_pixel_hash(kPngPageMark, pixel_hash_of(bands)));
}

bool has_page_name(const fs::path &file) {
    const std::string stem = file.stem().string();
    return (file.extension() == ".jpg" || file.extension() == ".png") && stem.starts_with(kPagePrefix) &&
           stem.size() > kPagePrefix.size() &&
           stem.find_first_not_of("0123456789", kPagePrefix.size()) == std::string::npos;
}

// Only such a file may be replaced or removed.
bool is_untouched_page(const fs::path &file) {
    const std::string comment = read_tags(file).comment;
    return comment.starts_with(kPageMark) ? comment == mark_for(read_if_present(file).value_or(""))
                                          : is_sealed_picture(file, kPngPageMark);
}

EarlierRun find_earlier_pages(const fs::path &folder) {
    EarlierRun earlier{is_untouched_page, {}, is_untouched_page};
    for (const std::string &name : list_folder_names(folder))
        if (has_page_name(name) && is_collage_page(folder / name)) earlier.files.push_back(folder / name);
    return earlier;
}

} // namespace

fs::path page_path(const CollageJob &job, size_t number) {
    return job.folder /
           fmt::format("{}{}.{}", kPagePrefix, number, job.format == CollageFormat::kPng ? "png" : "jpg");
}

bool is_collage_page(const fs::path &file) {
    const std::string comment = read_tags(file).comment;
    return comment.starts_with(kPageMark) || comment.starts_with(kPngPageMark);
}

PageFiles::PageFiles(const CollageJob &job, Inputs &inputs)
    : job_(job),
      output_(job.folder / "collage", [&] { return find_earlier_pages(job.folder); }, {inputs, job.force}) {}

void PageFiles::assign_numbers(std::span<CollagePage> pages) const {
    size_t number = 0;
    for (CollagePage &page : pages) {
        while (has(number)) ++number;
        page.number = number++;
        output_.declare(page_path(job_, page.number));
    }
}

void PageFiles::add(size_t number, const Image &image) {
    output_.add({page_path(job_, number), encode_page(image, job_)});
    const std::lock_guard lock(mutex_);
    written_.insert(number);
}

void PageFiles::start_again() {
    for (const size_t number : std::exchange(written_, {})) output_.take_back(page_path(job_, number));
}

Leftovers PageFiles::commit(std::vector<CollagePage> &pages) {
    std::ranges::sort(pages, {}, &CollagePage::number);
    for (size_t i = 0; i < pages.size(); ++i)
        if (const size_t drawn_as = std::exchange(pages[i].number, i); drawn_as != i)
            output_.add({page_path(job_, i), output_.take_back(page_path(job_, drawn_as))});
    return output_.commit().leftovers;
}

} // namespace snug::tool
