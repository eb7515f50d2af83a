#include "hosts/cli/job_report.h"

#include "hosts/cli/console.h"
#include "support/text.h"

#include <fmt/ranges.h>

namespace snug::tool {
namespace {

std::string text_or_null(const std::string &text) { return text.empty() ? "null" : json_text(text); }

} // namespace

void JobReport::add(const JobResult &result) {
    const Changes &changes = result.changes;
    if (is_json_) {
        gather(result);
    } else {
        for (const std::string &path : changes.written) fmt::print("{}\n", path);
        for (const Path &path : changes.leftovers.to_remove)
            if (is_check_) fmt::print("{}\n", path.string());
        flush_results();
    }
    const std::string label = JobResult::label_of(result.job);
    tell(result.outcome.notices, label);
    if (is_check_ ? changes.is_empty() : changes.written.empty())
        return tell(result.job.output + " is up to date");
    for (const std::string &summary : result.summaries)
        tell(label + summary +
             (&summary == &result.summaries.back() ? ", " + print_duration(result.time) : ""));
}

void JobReport::gather(const JobResult &result) {
    const std::string atlas = json_text(result.job.output);
    std::ranges::transform(result.outcome.files, std::back_inserter(files_), json_text);
    std::ranges::transform(result.changes.written, std::back_inserter(changed_), json_text);
    for (const Path &path : result.changes.leftovers.to_remove) removed_.push_back(json_text(path.string()));
    for (const PageSummary &page : result.outcome.pages)
        pages_.push_back(
            fmt::format(R"({{"file": {}, "width": {}, "height": {}, "items": {}, "scale": {}, "atlas": {}}})",
                        json_text(page.name), page.size.w, page.size.h, page.item_count, page.scale, atlas));
    for (const Notice &notice : result.outcome.notices)
        notices_.push_back(fmt::format(
            R"({{"kind": "{}", "text": {}, "file": {}, "remedy": {}, "atlas": {}}})", name_of(notice.kind),
            json_text(notice.text), text_or_null(notice.file), text_or_null(notice.remedy), atlas));
}

// On one line, so that a script can follow --watch.
void JobReport::finish(std::string_view fault) const {
    if (!is_json_) return;
    Values errors;
    for (const std::string_view line : split(fault, '\n'))
        if (!line.empty()) errors.push_back(json_text(std::string(line)));
    fmt::print(
        R"({{"files": [{}], "changed": [{}], "removed": [{}], "pages": [{}], "notices": [{}], "errors": [{}]}})"
        "\n",
        fmt::join(files_, ", "), fmt::join(changed_, ", "), fmt::join(removed_, ", "),
        fmt::join(pages_, ", "), fmt::join(notices_, ", "), fmt::join(errors, ", "));
    flush_results();
}

} // namespace snug::tool
