#include "hosts/cli/commands.h"
#include "hosts/cli/console.h"
#include "hosts/cli/job_runner.h"
#include "hosts/project/jobs.h"
#include "hosts/project/schema.h"
#include "pipelines/settings/packing.h"
#include "support/names.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

constexpr const char *kProjectFile = "snugpack.toml";

constexpr const char *kBuildExamples =
    R"(A project's keys are the flags of `sheet`, `font` and `collage`, and its paths are relative to it:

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
  pivot = [0.5, 1]

  [[font]]
  input = "fonts/Roboto.ttf"
  output = "out/text"
  px = 24

  [[collage]]
  inputs = ["photos"]
  output = "out/album"
  size = "a4")";

struct BuildFlags {
    std::string project = kProjectFile;
    bool prints_schema = false;
    bool repacks = false;
    bool strict = false;
    int32_t threads = -1;  // as the project says
    double time_limit = 0; // likewise
    JobRunner runner;
};

void run_build(const BuildFlags &flags) {
    if (flags.prints_schema) {
        fmt::print("{}", project_schema());
        return flush_results();
    }

    const std::string file = look_at(flags.project).type == FileType::kFolder
                                 ? in_folder(flags.project, kProjectFile)
                                 : flags.project;
    flags.runner.run([&] {
        Jobs jobs = list_project_jobs(*open_file(file));
        for (const std::shared_ptr<Job> &job : jobs) {
            job->incremental &= !flags.repacks;
            job->strict |= flags.strict;
            if (flags.time_limit > 0) job->packing().time_limit = flags.time_limit;
            if (flags.threads >= 0) job->packing().threads = flags.threads;
        }
        return jobs;
    });
}

} // namespace

Command build_command() {
    const auto flags = std::make_shared<BuildFlags>();
    Command command{"build", "Build the sprite sheets, fonts and collages of a project file", kBuildExamples};
    SettingTable &table = command.settings;
    table.add_path("project", flags->project, "The file, or its folder").as_argument("PROJECT");
    flags->runner.add_to(table);
    table.add_switch("no-incremental", flags->repacks, "Pack afresh, whatever the project says");
    add_strict(table, flags->strict);
    add_time(table, flags->time_limit);
    add_threads(table, flags->threads);
    table.add_switch("schema", flags->prints_schema,
                     "Only print the JSON schema of a project file, for editors");
    command.run = [flags](const SettingTable & /*settings*/) { run_build(*flags); };
    return command;
}

} // namespace snug::tool
