#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/project_jobs.h"
#include "cli/sheet_flags.h"
#include "cli/sheet_runs.h"

namespace snug::tool {
namespace {

constexpr const char *kProjectName = "snugpack.toml";

constexpr const char *kBuildExamples =
    R"(A project's keys are the flags of `snugpack sheet`, and its paths are relative to it:

  version = 1

  [defaults]
  format = "pixi"
  incremental = true

  [[atlas]]
  inputs = ["art/hero", "art/enemies"]
  output = "out/actors"
  rotate = true

  [[atlas.sprites]]
  match = "walk_*"
  pivot = [0.5, 1])";

struct BuildArguments {
    std::string project = kProjectName;
    bool repacks = false;
    bool strict = false;
    int32_t threads = -1;  // as the project says
    double time_limit = 0; // likewise
    SheetRuns runs;
};

void run_build(const BuildArguments &arguments) {
    fs::path file = arguments.project;
    if (std::error_code missing; fs::is_directory(file, missing)) file /= kProjectName;
    arguments.runs.run([&] {
        std::vector<SheetJob> jobs = list_project_jobs(file);
        for (SheetJob &job : jobs) {
            job.incremental &= !arguments.repacks;
            job.strict |= arguments.strict;
            if (arguments.time_limit > 0) job.packing.time_limit = arguments.time_limit;
            if (arguments.threads >= 0) job.packing.threads = arguments.threads;
        }
        return jobs;
    });
}

} // namespace

void add_build_command(CLI::App &app) {
    const auto arguments = std::make_shared<BuildArguments>();
    CLI::App &command = *app.add_subcommand("build", "Build the sprite sheets of a project file");
    command.add_option("PROJECT", arguments->project, "The file, or its folder (default snugpack.toml)")
        ->type_name("")
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    arguments->runs.add_to(command);
    command.add_flag("--no-incremental", arguments->repacks, "Pack afresh, whatever the project says");
    add_strict(command, arguments->strict);
    add_time(command, arguments->time_limit);
    add_threads(command, arguments->threads);
    command.footer(kBuildExamples);
    command.callback([arguments] { run_build(*arguments); });
}

} // namespace snug::tool
