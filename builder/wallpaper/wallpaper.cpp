#include "builder/wallpaper/wallpaper.h"

#include "builder/output/output_set.h"
#include "builder/wallpaper/slideshow_xml.h"
#include "imaging/photo.h"
#include "support/error.h"
#include "support/text.h"

#include <random>

namespace snug::tool {
namespace {

// The file's own name is kept even if it is a link: the user may point it elsewhere later.
std::string absolute_name(const Path &path) {
    return (resolved_path(path.parent_path()) / path.filename()).string();
}

// GNOME would show a blank desktop for a file that it cannot read.
std::vector<std::string> usable_pictures(FoundPhotos &list, const Context &context) {
    std::vector<std::string> pictures(list.files.size());
    std::vector<std::string> faults(list.files.size());
    context.run("reading", list.files.size(), [&](size_t i) {
        try {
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

    Inputs inputs({list.files.begin(), list.files.end()});
    write_text_file({job.output, print_slideshow({local_time_now(), pictures, job.duration, job.fade})},
                    is_untouched_slideshow, {inputs, job.force});
    return {absolute_name(job.output), pictures.size(), std::move(list.skipped)};
}

} // namespace snug::tool
