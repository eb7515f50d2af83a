#include "builder/jobs/unpack_job.h"
#include "hosts/cli/commands.h"
#include "hosts/cli/console.h"
#include "hosts/cli/progress_bar.h"
#include "pipelines/settings/packing.h"
#include "support/error.h"
#include "support/text.h"

namespace snug::tool {
namespace {

constexpr const char *kUnpackExamples =
    R"(Each frame becomes a PNG at its source size, under its name. The format is told from the file's content.
Pivots, nine-slices and animations go into a snugpack.toml beside the sprites.

Examples:
  snugpack unpack atlas.json -o sprites/
  snugpack unpack level-*.plist -o sprites/
  snugpack unpack hero.atlas --image converted.png --premultiplied -o hero/)";

struct UnpackFlags {
    UnpackJob job;
    int32_t threads = 0;
};

void run_unpack(const UnpackFlags &flags) {
    const Stopwatch stopwatch;
    if (flags.job.folder.empty()) throw UsageError("-o needs a folder");
    ProgressBar bar;
    Notices notices;
    const unpack::Unpacked result = write_unpacked(flags.job, notices, bar.context(flags.threads));
    bar.erase();

    for (const std::string &path : result.files) fmt::print("{}\n", path);
    flush_results();
    tell(notices);
    tell(fmt::format("{} from {}, {}", counted(result.sprite_count, "sprite"),
                     counted(result.page_count, "page"), stopwatch.elapsed()));
}

} // namespace

Command unpack_command() {
    const auto flags = std::make_shared<UnpackFlags>();
    Command command{"unpack", "Cut an atlas back into its sprites", kUnpackExamples};
    command.settings.add_output(flags->job.folder, "DIR", "Where the sprites go");
    unpack::add_unpack_settings(command.settings, flags->job.settings);
    add_force(command.settings, flags->job.force);
    add_threads(command.settings, flags->threads);
    command.run = [flags](const SettingTable & /*settings*/) { run_unpack(*flags); };
    return command;
}

} // namespace snug::tool
