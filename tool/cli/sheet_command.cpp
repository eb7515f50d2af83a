#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/sheet_flags.h"
#include "cli/sheet_runs.h"
#include "sheet/sheet.h"

#include <CLI/CLI.hpp>

namespace snug::tool {
namespace {

constexpr const char *kSheetExamples =
    R"(One page gives NAME.png and NAME.json; several give NAME-0.png, NAME-0.json and so on,
and a NAME.json that loads them all.

Examples:
  snugpack sheet sprites/ -o out/atlas
  snugpack sheet hero/ enemies/boss.png -o out/level1 --format libgdx --rotate --effort best
  snugpack sheet tiles.png -o out/tiles --grid 16 --no-trim --extrude 1 --pot
  snugpack sheet ui/ -o out/ui --source-scale 2 --scale 1,2 --bleed --report ui.html
  snugpack sheet sprites/ -o out/atlas --incremental --watch)";

struct SheetArguments {
    std::vector<std::string> inputs;
    std::string output;
    SheetFlags flags;
    SheetRuns runs;
};

void run_sheet(const SheetArguments &arguments) {
    SheetJob job = arguments.flags.job();
    job.inputs = {arguments.inputs.begin(), arguments.inputs.end()};
    job.output = arguments.output;
    refuse_contradictions(job);
    arguments.runs.run([&] { return std::vector{job}; });
}

} // namespace

void add_sheet_command(CLI::App &app) {
    const auto arguments = std::make_shared<SheetArguments>();
    CLI::App &command = *app.add_subcommand("sheet", "Pack images into a sprite sheet");
    add_paths(command, "PATH", arguments->inputs,
              "PNG, JPEG, WebP and GIF files, and folders to search for them")
        ->required();
    command.add_option("-o,--output", arguments->output, "Where the atlas goes")
        ->required()
        ->type_name("DIR/NAME");
    arguments->flags.add_to(command);
    arguments->runs.add_to(command);
    command.footer(kSheetExamples);
    command.callback([arguments] { run_sheet(*arguments); });
}

} // namespace snug::tool
