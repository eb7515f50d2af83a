#include "cli/commands.h"
#include "cli/console.h"
#include "cli/pack_flags.h"
#include "sheet/sheet.h"
#include "support/error.h"
#include "support/packing.h"
#include "support/text.h"

#include <CLI/CLI.hpp>

namespace snug::tool {
namespace {

constexpr int32_t kDefaultGap = 2;
constexpr int32_t kDefaultMaxSide = 2048;

constexpr const char *kSheetExamples =
    R"(One page gives NAME.png and NAME.json; several give NAME-0.png, NAME-0.json and so on.

Examples:
  snugpack sheet sprites/ -o out/atlas
  snugpack sheet hero/ enemies/boss.png -o out/level1 --rotate --effort best
  snugpack sheet tiles/ -o out/tiles --no-trim --pot --max-size 1024)";

struct SheetFlags {
    std::vector<std::string> inputs;
    std::string output;
    std::string format{all_formats().front().name};
    bool no_trim = false;
    bool no_dedupe = false;
    PackFlags packing;
};

void run_sheet(const SheetFlags &flags) {
    const Stopwatch stopwatch;
    const SheetJob job{{flags.inputs.begin(), flags.inputs.end()},
                       OutputNames(flags.output, {".json", true}),
                       &*std::ranges::find(all_formats(), flags.format, &Format::name),
                       !flags.no_trim,
                       !flags.no_dedupe,
                       flags.packing.options()};
    ProgressBar progress;
    const SheetResult result = build_sheet(job, {job.packing.threads, progress});
    progress.erase();

    for (const fs::path &path : result.written) fmt::print("{}\n", path.string());
    flush_results();
    if (result.passed_over > 0)
        tell(fmt::format("passed over {} of other types than PNG", counted(result.passed_over, "image")));
    const size_t duplicates = result.sprite_count - result.region_count;
    tell(fmt::format("{}{} on {}, {}", counted(result.sprite_count, "sprite"),
                     duplicates > 0 ? fmt::format(" ({})", counted(duplicates, "duplicate")) : "",
                     describe(result.layout), stopwatch.elapsed()));
}

} // namespace

void add_sheet_command(CLI::App &app) {
    const auto flags = std::make_shared<SheetFlags>();
    std::vector<std::string> formats;
    for (const Format &format : all_formats()) formats.emplace_back(format.name);

    CLI::App &command = *app.add_subcommand("sheet", "Pack PNG images into a sprite sheet");
    command.add_option("PATH", flags->inputs, "Images, and folders to search for them")
        ->required()
        ->type_name("")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    command.add_option("-o,--output", flags->output, "Where the atlas goes")
        ->required()
        ->type_name("DIR/NAME");
    command
        .add_option("--format", flags->format, fmt::format("Of the data files: {}", fmt::join(formats, ", ")))
        ->check(CLI::IsMember(formats).description(""))
        ->type_name("NAME");
    command.add_flag("--no-trim", flags->no_trim, "Keep transparent margins");
    command.add_flag("--no-dedupe", flags->no_dedupe, "Give equal sprites a region each");
    flags->packing.add_to(command, kDefaultGap, kDefaultMaxSide);
    command.footer(kSheetExamples);
    command.callback([flags] { run_sheet(*flags); });
}

} // namespace snug::tool
