#include "wallpaper/wallpaper.h"

#include "image/photo.h"
#include "output/output_set.h"
#include "support/error.h"
#include "support/text.h"
#include "wallpaper/slideshow_xml.h"

#include <ctime>
#include <random>

namespace snug::tool {
namespace {

// The file's own name is kept even if it is a link: the user may point it elsewhere later.
std::string absolute_name(const fs::path &path) {
    return (fs::weakly_canonical(fs::absolute(path).parent_path()) / path.filename()).string();
}

// GNOME would show a blank desktop for a file that it cannot read.
std::vector<std::string> usable_pictures(ImageList &list, const Workers &workers) {
    std::vector<std::string> pictures(list.files.size());
    std::vector<std::string> faults(list.files.size());
    workers.run("reading", list.files.size(), [&](size_t i) {
        try {
            measure_photo(list.files[i]);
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

StartTime local_time_now() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    tzset();
    localtime_r(&now, &local);
    return {local.tm_year + 1900, local.tm_mon + 1, local.tm_mday, local.tm_hour, local.tm_min, local.tm_sec};
}

} // namespace

bool can_stand_in_xml(const std::string &path) { return is_utf8(path) && printable(path) == path; }

Slideshow write_slideshow(const WallpaperJob &job, const Workers &workers) {
    ImageList list = list_images(job.inputs, job.recursive);
    std::vector<std::string> pictures = usable_pictures(list, workers);
    if (pictures.empty()) throw_no_images(job.inputs, list.skipped);
    shuffle_pictures(pictures, job.seed);

    Inputs inputs({list.files.begin(), list.files.end()});
    write_text_file({job.output, print_slideshow({local_time_now(), pictures, job.duration, job.fade})},
                    is_untouched_slideshow, {inputs, job.force});
    return {absolute_name(job.output), pictures.size(), std::move(list.skipped)};
}

} // namespace snug::tool
