#include "hosts/cli/collage_report.h"

#include "hosts/cli/console.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

std::string json_fields(Rect r) {
    return fmt::format(R"("x": {}, "y": {}, "w": {}, "h": {})", r.x, r.y, r.w, r.h);
}

std::string json_or_null(const std::string &text) { return text.empty() ? "null" : json_text(text); }

} // namespace

// Printed photo by photo, so that memory stays small.
void print_collage_json(std::FILE *out, const CollageSettings &settings, const Collage &collage) {
    const Size size = settings.page_size();
    fmt::print(out, "{{\"pages\": [");
    for (const CollagePage &page : collage.pages) {
        fmt::print(out, "{}\n  {{\"file\": {}, \"width\": {}, \"height\": {}, \"photos\": [",
                   page.number > 0 ? "," : "", json_text(page.name), size.w, size.h);
        const char *comma = "";
        for (const Photo &photo : page.photos)
            fmt::print(out, "{}\n    {{\"file\": {}, {}, \"crop\": {{{}}}}}", std::exchange(comma, ","),
                       json_text(photo.file), json_fields(photo.place), json_fields(photo.crop));
        fmt::print(out, "]}}");
    }
    fmt::print(out, "],\n \"skipped\": [");
    const char *comma = "";
    for (const auto &[file, why] : collage.skipped)
        fmt::print(out, "{}\n  {{\"file\": {}, \"why\": {}}}", std::exchange(comma, ","), json_text(file),
                   json_text(why));
    fmt::print(out, "],\n \"notices\": [");
    comma = "";
    for (const Notice &notice : collage.notices)
        fmt::print(out, "{}\n  {{\"kind\": \"{}\", \"text\": {}, \"file\": {}, \"remedy\": {}}}",
                   std::exchange(comma, ","), name_of(notice.kind), json_text(notice.text),
                   json_or_null(notice.file), json_or_null(notice.remedy));
    fmt::print(out, "]");
    if (settings.resolution() > 0) fmt::print(out, ",\n \"dpi\": {}", settings.resolution());
    if (!collage.pdf.empty()) fmt::print(out, ",\n \"pdf\": {}", json_text(collage.pdf));
    fmt::print(out, "}}\n");
}

} // namespace snug::tool
