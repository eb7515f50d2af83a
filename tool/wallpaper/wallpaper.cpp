#include "wallpaper/wallpaper.h"

#include "image/photo.h"
#include "support/error.h"
#include "support/text.h"
#include "support/xml.h"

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

void append_start_time(pugi::xml_node show) {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    tzset();
    localtime_r(&now, &local);
    pugi::xml_node start = show.append_child("starttime");
    for (const auto &[name, value] : {std::pair("year", local.tm_year + 1900),
                                      {"month", local.tm_mon + 1},
                                      {"day", local.tm_mday},
                                      {"hour", local.tm_hour},
                                      {"minute", local.tm_min},
                                      {"second", local.tm_sec}})
        start.append_child(name).text() = value;
}

std::string slideshow_xml(std::span<const std::string> pictures, const WallpaperJob &job) {
    pugi::xml_document document;
    pugi::xml_node show = document.append_child("background");
    append_start_time(show);
    const auto append_slide = [&](const char *kind, double seconds) {
        pugi::xml_node slide = show.append_child(kind);
        slide.append_child("duration").text() = fmt::format("{}", seconds).c_str();
        return slide;
    };
    for (size_t i = 0; i < pictures.size(); ++i) {
        append_slide("static", job.duration).append_child("file").text() = pictures[i].c_str();
        if (pictures.size() == 1 || job.fade == 0) continue;
        pugi::xml_node fade = append_slide("transition", job.fade);
        fade.append_child("from").text() = pictures[i].c_str();
        fade.append_child("to").text() = pictures[(i + 1) % pictures.size()].c_str();
    }
    return print_xml(document);
}

} // namespace

bool can_stand_in_xml(const std::string &path) { return is_utf8(path) && printable(path) == path; }

Slideshow write_slideshow(const WallpaperJob &job, const Workers &workers) {
    ImageList list = list_images(job.inputs, job.recursive);
    if (identity_of(job.output))
        for (const std::string &file : list.files)
            if (is_same_file(file, job.output))
                throw Error("{}: this would overwrite the input; choose another name", job.output.string());
    std::vector<std::string> pictures = usable_pictures(list, workers);
    if (pictures.empty()) throw_no_images(job.inputs, list.skipped);
    shuffle_pictures(pictures, job.seed);

    OutputFiles output;
    output.add(job.output, slideshow_xml(pictures, job));
    output.commit();
    return {absolute_name(job.output), pictures.size(), std::move(list.skipped)};
}

} // namespace snug::tool
