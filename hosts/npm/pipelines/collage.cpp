#include "pipelines/collage/collage.h"

#include "hosts/npm/pipelines/exchange.h"
#include "support/error.h"

namespace snug::npm {

Json make_collage(const Json &request) {
    tool::CollageSettings settings;
    tool::SettingTable table;
    add_collage_settings(table, settings);
    apply(request.at("settings"), table);
    tool::Notices notices;
    check_collage_settings(table, settings, notices);

    const tool::MemoryReader reader = reader_of(request);
    const tool::Context context = context_with();
    std::vector<std::string> names;
    for (const Json &source : request.at("sources")) names.push_back(source.at("name"));
    tool::Photos photos = measure_photos(std::move(names), reader, context);
    for (const std::string &page : photos.pages)
        photos.skipped.push_back({page, "it is a page of a collage"});
    ScriptSink sink;
    const tool::Collage collage = make_collage(std::move(photos), "", settings, reader, sink, context);

    std::vector<std::string> faults{"there is no photo that can be used"};
    for (const auto &[file, why] : collage.skipped) {
        notices.omission(fmt::format("skipped {}: {}", file, why), file);
        faults.push_back(fmt::format("{}: {}", file, why));
    }
    if (collage.pages.empty()) tool::throw_if_any(faults);
    notices.add_all(collage.notices);
    const Size size = settings.page_size();
    Json pages = Json::array();
    for (const tool::CollagePage &page : collage.pages) {
        Json placed = Json::array();
        for (const tool::Photo &photo : page.photos)
            placed.push_back(
                {{"name", photo.file}, {"place", as_json(photo.place)}, {"crop", as_json(photo.crop)}});
        pages.push_back({{"name", page.name}, {"w", size.w}, {"h", size.h}, {"photos", std::move(placed)}});
    }
    Json result{{"notices", as_json(notices)}, {"pages", std::move(pages)}};
    if (settings.resolution() > 0) result["dpi"] = settings.resolution();
    if (!collage.pdf.empty()) result["pdf"] = collage.pdf;
    return result;
}

} // namespace snug::npm
