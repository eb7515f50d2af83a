#include "collage/page_files.h"

#include "image/decoder.h"
#include "image/jpeg_write.h"
#include "image/pixels.h"
#include "image/png_write.h"
#include "support/error.h"

namespace snug::tool {
namespace {

constexpr std::string_view kPagePrefix = "collage-";
constexpr std::string_view kPageMark = "snugpack collage 1"; // the number is the mark's version

std::string encode_png_page(const Image &image) {
    const auto [w, h] = image.size();
    std::vector<PngBand> bands;
    for (int32_t y = 0; y < h; y += png_band_height(w))
        bands.push_back(encode_png_band(cut_out(image, {0, y, w, std::min(png_band_height(w), h - y)})));
    return join_png(image.size(), bands, kPngCommentKeyword, kPageMark);
}

bool has_page_name(const fs::path &file) {
    const std::string stem = file.stem().string();
    return (file.extension() == ".jpg" || file.extension() == ".png") && stem.starts_with(kPagePrefix) &&
           stem.size() > kPagePrefix.size() &&
           stem.find_first_not_of("0123456789", kPagePrefix.size()) == std::string::npos;
}

} // namespace

fs::path page_path(const CollageJob &job, size_t number) {
    return job.folder /
           fmt::format("{}{}.{}", kPagePrefix, number, job.format == CollageFormat::kPng ? "png" : "jpg");
}

bool is_collage_page(const fs::path &file) {
    try {
        return has_page_name(file) && fs::is_regular_file(file) &&
               open_image(file, false)->tags().comment == kPageMark;
    } catch (const Error &) {
        return false;
    }
}

void PageFiles::assign_numbers(std::span<CollagePage> pages) const {
    size_t number = 0;
    for (CollagePage &page : pages) {
        while (has(number)) ++number;
        page.number = number++;
        const fs::path path = page_path(job_, page.number);
        if (identity_of(path) && !is_collage_page(path))
            throw Error("{}: this is not a page of a collage, and would be overwritten; move it, or choose "
                        "another folder with -o",
                        path.string());
    }
}

void PageFiles::add(size_t number, const Image &image) {
    const std::string bytes = job_.format == CollageFormat::kPng
                                  ? encode_png_page(image)
                                  : encode_jpeg(image, job_.quality, kPageMark);
    const std::lock_guard lock(mutex_);
    output_.add(page_path(job_, number), bytes);
    written_.insert(number);
}

void PageFiles::commit(std::vector<CollagePage> &pages) {
    output_.commit();
    std::ranges::sort(pages, {}, &CollagePage::number);
    std::set<std::string> names;
    for (size_t i = 0; i < pages.size(); ++i) {
        if (pages[i].number != i) fs::rename(page_path(job_, pages[i].number), page_path(job_, i));
        pages[i].number = i;
        names.insert(page_path(job_, i).filename().string());
    }
    std::vector<fs::path> older;
    for (const fs::directory_entry &entry : fs::directory_iterator(job_.folder))
        if (!names.contains(entry.path().filename().string()) && is_collage_page(entry.path()))
            older.push_back(entry.path());
    for (const fs::path &page : older) fs::remove(page);
}

void PageFiles::throw_if_interrupted() const {
    if (interruption_.was_requested()) throw Error("interrupted; no page was changed");
}

} // namespace snug::tool
