#include "cli/commands.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "support/error.h"
#include "unpack/unpack.h"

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
    std::vector<std::string> data_files;
    unpack::UnpackJob job;
    int32_t threads = 0;
};

void run_unpack(const UnpackFlags &flags) {
    const Stopwatch stopwatch;
    unpack::UnpackJob job = flags.job;
    job.data_files.assign(flags.data_files.begin(), flags.data_files.end());
    if (job.folder.empty()) throw UsageError("-o needs a folder");
    ProgressBar progress;
    const unpack::UnpackResult result = unpack::unpack_atlas(job, {flags.threads, progress});
    progress.erase();

    for (const fs::path &path : result.files) fmt::print("{}\n", path.string());
    flush_results();
    tell(result.notices);
    tell(fmt::format("{} from {}, {}", counted(result.sprite_count, "sprite"),
                     counted(result.page_count, "page"), stopwatch.elapsed()));
}

} // namespace

void add_unpack_command(CLI::App &app) {
    const auto flags = std::make_shared<UnpackFlags>();
    CLI::App &command = *app.add_subcommand("unpack", "Cut an atlas back into its sprites");
    add_paths(command, "ATLAS", flags->data_files, "Data files: JSON, libGDX, cocos2d, Starling or MapLibre")
        ->required();
    command.add_option("-o,--output", flags->job.folder, "Where the sprites go")
        ->required()
        ->type_name("DIR");
    command.add_option("--image", flags->job.image, "The only page, in place of the one that ATLAS names")
        ->type_name("FILE");
    command.add_flag("--premultiplied", flags->job.premultiplied,
                     "The pages are, though ATLAS does not say so");
    add_force(command, flags->job.force);
    add_threads(command, flags->threads);
    command.footer(kUnpackExamples);
    command.callback([flags] { run_unpack(*flags); });
}

} // namespace snug::tool
