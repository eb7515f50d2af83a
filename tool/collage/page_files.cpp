#include "collage/page_files.h"

#include "image/decoder.h"
#include "image/jpeg_write.h"
#include "image/png_write.h"
#include "support/error.h"
#include "support/hash.h"

namespace snug::tool {
namespace {

constexpr std::string_view kPagePrefix = "collage-";
// The number is the mark's version. A hash of the picture follows, since editors keep comments.
constexpr std::string_view kPageMark = "snugpack collage 1 ";
constexpr size_t kHashDigits = 16;

// For a file that holds a mark, whatever its digits are.
std::string mark_for(std::string_view file) {
    constexpr size_t kChunkChecksum = 4; // in a PNG, it depends on the mark
    const size_t picture = file.find(kPageMark) + kPageMark.size() + kHashDigits + kChunkChecksum;
    return fmt::format("{}{:016x}", kPageMark,
                       Hash().add(file.substr(std::min(picture, file.size()))).value());
}

std::string encode_page(const Image &image, const CollageJob &job) {
    const std::string blank = std::string(kPageMark) + std::string(kHashDigits, '0');
    if (job.format == CollageFormat::kJpeg) {
        std::string file = encode_jpeg(image, job.quality, blank);
        return file.replace(file.find(blank), blank.size(), mark_for(file));
    }
    const std::vector<PngBand> bands = encode_png_bands(image, Turn::kNone, 0, 0, image.size());
    const auto join = [&](const std::string &mark) {
        return join_png(image.size(), bands, kPngCommentKeyword, mark);
    };
    return join(mark_for(join(blank)));
}

std::string comment_of(const fs::path &file) {
    try {
        return fs::is_regular_file(file) ? open_image(file, false)->tags().comment : "";
    } catch (const Error &) {
        return {};
    }
}

bool has_page_name(const fs::path &file) {
    const std::string stem = file.stem().string();
    return (file.extension() == ".jpg" || file.extension() == ".png") && stem.starts_with(kPagePrefix) &&
           stem.size() > kPagePrefix.size() &&
           stem.find_first_not_of("0123456789", kPagePrefix.size()) == std::string::npos;
}

// Only such a file may be replaced or removed.
bool is_untouched_page(const fs::path &file) {
    if (!has_page_name(file) || fs::is_symlink(file)) return false;
    const std::string comment = comment_of(file);
    return comment.starts_with(kPageMark) && comment == mark_for(read_if_present(file).value_or(""));
}

} // namespace

fs::path page_path(const CollageJob &job, size_t number) {
    return job.folder /
           fmt::format("{}{}.{}", kPagePrefix, number, job.format == CollageFormat::kPng ? "png" : "jpg");
}

bool is_collage_page(const fs::path &file) { return comment_of(file).starts_with(kPageMark); }

void PageFiles::assign_numbers(std::span<CollagePage> pages) const {
    size_t number = 0;
    for (CollagePage &page : pages) {
        while (has(number)) ++number;
        page.number = number++;
        const fs::path path = page_path(job_, page.number);
        if (identity_of(path) && !is_untouched_page(path))
            throw Error("{}: this {}, and would be overwritten; move it, or choose another folder with -o",
                        path.string(),
                        is_collage_page(path) ? "page was edited or is a link"
                                              : "is not a page of a collage");
    }
}

void PageFiles::add(size_t number, const Image &image) {
    const std::string bytes = encode_page(image, job_);
    const std::lock_guard lock(mutex_);
    output_->add(page_path(job_, number), bytes);
    written_.insert(number);
}

void PageFiles::start_again() {
    output_.emplace();
    written_.clear();
}

size_t PageFiles::commit(std::vector<CollagePage> &pages) {
    output_->commit();
    std::ranges::sort(pages, {}, &CollagePage::number);
    std::set<std::string> names;
    for (size_t i = 0; i < pages.size(); ++i) {
        if (pages[i].number != i) fs::rename(page_path(job_, pages[i].number), page_path(job_, i));
        pages[i].number = i;
        names.insert(page_path(job_, i).filename().string());
    }
    std::vector<fs::path> older;
    for (const fs::directory_entry &entry : fs::directory_iterator(job_.folder))
        if (!names.contains(entry.path().filename().string()) && is_untouched_page(entry.path()))
            older.push_back(entry.path());
    for (const fs::path &page : older) fs::remove(page);
    return older.size();
}

void PageFiles::throw_if_interrupted() const {
    if (interruption_.was_requested()) throw Error("interrupted; no page was changed");
}

} // namespace snug::tool
