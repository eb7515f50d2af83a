#include "builder/jobs/collage_job.h"

#include "pipelines/collage/copies.h"
#include "pipelines/collage/page_file.h"
#include "support/names.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

// Phones and scanners often save a photo twice, but cameras also use a number again.
void skip_second_forms(const std::map<std::string, std::string> &first_forms, Photos &photos) {
    if (first_forms.empty()) return;
    std::map<std::string, Photo> by_file;
    for (const Photo &photo : photos.usable) by_file.emplace(photo.file, photo);
    std::erase_if(photos.usable, [&](const Photo &photo) {
        const auto name = first_forms.find(photo.file);
        const auto first = name == first_forms.end() ? by_file.end() : by_file.find(name->second);
        if (first == by_file.end() || !may_be_one_photo(photo, first->second)) return false;
        photos.skipped.push_back(
            {photo.file, fmt::format("{} seems to be the same photo", file_name_of(first->first))});
        return true;
    });
}

} // namespace

EarlierRun find_earlier_collage(const std::string &folder) {
    const auto is_untouched = [](const Path &file) {
        return is_untouched_collage_file(disk(), file.string());
    };
    EarlierRun earlier{is_untouched, {}, is_untouched};
    for (const std::string &name : list_folder_names(folder))
        if (has_collage_page_name(name) && is_collage_page(disk(), in_folder(folder, name)))
            earlier.files.emplace_back(in_folder(folder, name));
    if (is_collage_pdf(disk(), collage_pdf_name(folder)))
        earlier.files.emplace_back(collage_pdf_name(folder));
    return earlier;
}

Photos measure_found_photos(FoundPhotos found, const CollageJob &job, const Context &context) {
    Photos photos = measure_photos(std::move(found.files), disk(), context);
    skip_second_forms(found.first_forms, photos);
    std::ranges::move(found.skipped, std::back_inserter(photos.skipped));
    for (const std::string &page : photos.pages)
        if (!is_same_file(absolute_path(page).parent_path(), job.folder))
            photos.skipped.push_back({page, "it is a page of a collage"});
    return photos;
}

WrittenCollage write_collage(const CollageJob &job, const Context &context) {
    Photos photos = measure_found_photos(find_photos(job.photos), job, context);
    Inputs inputs;
    for (const Photo &photo : photos.usable) inputs.add(photo.file);
    for (const SkippedFile &skipped : photos.skipped) inputs.add(skipped.file);
    OutputSet output(in_folder(job.folder, "collage"), [&] { return find_earlier_collage(job.folder); },
                     {inputs, job.force});
    Collage collage =
        make_collage(std::move(photos), job.folder, job.settings, disk(), output, output.guard(context));
    if (collage.pages.empty()) throw_no_photos(job.photos, collage.skipped);
    return {std::move(collage), output.commit().leftovers};
}

} // namespace snug::tool
