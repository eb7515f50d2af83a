#include "builder/wallpaper/wallpaper.h"

#include "builder/output/output_set.h"
#include "builder/wallpaper/slideshow_xml.h"
#include "imaging/importers.h"
#include "imaging/photo.h"
#include "pipelines/collage/page_file.h"
#include "support/error.h"
#include "support/text.h"

#include <atomic>
#include <random>

namespace snug::tool {
namespace {

// The file's own name is kept even if it is a link: the user may point it elsewhere later.
std::string absolute_name(const Path &path) {
    return (resolved_path(path.parent_path()) / path.filename()).string();
}

// A search of folders has passed these over already, but not a file that is given by name.
void refuse_type_that_needs_a_library(const std::string &file) {
    const std::string start = start_of(*open_file(file));
    for (const Importer *importer : importers())
        if (importer->library && importer->recognises(start))
            throw Error("only {} can be read", built_in_titles("and"));
}

size_t count_spanned_pages(const std::vector<std::string> &pictures, const Context &context) {
    std::atomic<size_t> count = 0;
    context.run("reading", pictures.size(), [&](size_t i) {
        if (is_spanned_page(disk(), pictures[i])) ++count;
    });
    return count;
}

// GNOME would show a blank desktop for a file that it cannot read.
std::vector<std::string> usable_pictures(FoundPhotos &list, const Context &context) {
    std::vector<std::string> pictures(list.files.size());
    std::vector<std::string> faults(list.files.size());
    context.run("reading", list.files.size(), [&](size_t i) {
        try {
            refuse_type_that_needs_a_library(list.files[i]);
            measure_photo(open_file(list.files[i]));
            pictures[i] = absolute_name(list.files[i]);
            if (!can_stand_in_xml(pictures[i]))
                throw Error("its path is not UTF-8, or has a control character");
        } catch (const Error &error) {
            pictures[i].clear();
            faults[i] = error.what();
        }
    });
    for (size_t i = 0; i < faults.size(); ++i)
        if (!faults[i].empty()) list.skipped.push_back(SkippedFile::from_message(list.files[i], faults[i]));
    std::erase(pictures, "");
    return pictures;
}

// std::shuffle differs between libraries.
void shuffle_pictures(std::vector<std::string> &pictures, uint64_t seed) {
    std::mt19937_64 random(seed);
    for (size_t count = pictures.size(); count > 1; --count)
        std::swap(pictures[count - 1], pictures[random() % count]);
}

} // namespace

bool can_stand_in_xml(const std::string &path) { return is_utf8(path) && printable(path) == path; }

Slideshow write_slideshow(const WallpaperJob &job, const Context &context) {
    FoundPhotos list = find_photos(job.photos);
    std::vector<std::string> pictures = usable_pictures(list, context);
    if (pictures.empty()) throw_no_photos(job.photos, list.skipped);
    shuffle_pictures(pictures, job.seed);
    const size_t spanned_count = count_spanned_pages(pictures, context);

    Inputs inputs({list.files.begin(), list.files.end()});
    write_text_file({job.output, print_slideshow({local_time_now(), pictures, job.duration, job.fade})},
                    is_untouched_slideshow, {inputs, job.force});
    return {absolute_name(job.output), std::move(pictures), spanned_count, job.duration,
            std::move(list.skipped)};
}

} // namespace snug::tool
