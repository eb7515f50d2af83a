#include "builder/jobs/collage_job.h"
#include "hosts/cli/collage_report.h"
#include "hosts/cli/commands.h"
#include "hosts/cli/console.h"
#include "hosts/cli/progress_bar.h"
#include "pipelines/collage/advice.h"
#include "support/error.h"
#include "support/text.h"

namespace snug::tool {
namespace {

constexpr const char *kCollageExamples = R"(Pages are DIR/collage-0.jpg, DIR/collage-1.jpg and so on.

Examples:
  snugpack collage photos/ -o pages
  snugpack collage trip/ -o print --size a4 --order date --gap 24 --border 120 --background white --pdf
  snugpack collage photos/ -o desk --monitors 1920x1080+0+0,2560x1440+1920+0
  snugpack collage scans/ -o sheets --fit none --format png --json)";

struct CollageFlags {
    CollageJob job;
    bool json = false;
};

void run_collage(const CollageFlags &flags, const SettingTable &table) {
    const Stopwatch stopwatch;
    const CollageJob &job = flags.job;
    Notices notices;
    check_collage_settings(table, job.settings, notices);
    if (job.folder.empty()) throw UsageError("-o needs a folder");
    ProgressBar bar;
    const auto [collage, leftovers] = write_collage(job, bar.context(job.settings.layout.threads));
    bar.erase();

    if (flags.json) {
        print_collage_json(stdout, job.settings, collage);
    } else {
        for (const CollagePage &page : collage.pages) fmt::print("{}\n", page.name);
        if (!collage.pdf.empty()) fmt::print("{}\n", collage.pdf);
    }
    flush_results();
    tell_skipped(collage.skipped);
    notices.add_all(collage.notices);
    // Pages are many, so they are counted and not named.
    Leftovers named = leftovers;
    const size_t removed_pages =
        std::erase_if(named.to_remove, [](const Path &path) { return !path.string().ends_with(".pdf"); });
    Changes{{}, named}.add_notices(notices);
    if (removed_pages > 0)
        notices.event(fmt::format("removed {} of an earlier run", counted(removed_pages, "page")), {},
                      "if a slideshow shows this folder, run snugpack wallpaper --install again");
    tell(notices);
    tell(fmt::format("{}, {}", summarise_collage(collage, job.settings), stopwatch.elapsed()));
}

} // namespace

Command collage_command() {
    const auto flags = std::make_shared<CollageFlags>();
    Command command{"collage", "Lay photos out on backgrounds or printable pages", kCollageExamples};
    SettingTable &table = command.settings;
    table.add_output(flags->job.folder, "DIR", "Where the pages go");
    add_photo_search(table, flags->job.photos).required();
    table.add_switch("json", flags->json, "Print each photo's place and crop");
    add_force(table, flags->job.force);
    add_collage_settings(table, flags->job.settings);
    command.run = [flags](const SettingTable &settings) { run_collage(*flags, settings); };
    return command;
}

} // namespace snug::tool
