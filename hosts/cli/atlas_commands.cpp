// `sheet` and `font`.
#include "builder/jobs/font_job.h"
#include "builder/jobs/sheet_job.h"
#include "hosts/cli/commands.h"
#include "hosts/cli/job_runner.h"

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

constexpr const char *kFontExamples =
    R"(Writes NAME.png, or NAME-0.png and so on, and one of NAME.fnt, NAME.xml and NAME.json.
Several sizes or faces share the pages, and each has a data file such as NAME@24.fnt.

Examples:
  snugpack font Roboto.ttf -o out/ui --px 24
  snugpack font NotoSansCJK.ttc --face 2 -o out/dialogue --px 32 --chars-from script.txt --range 32-126
  snugpack font Inter.ttf -o out/title --px 48 --msdf --axis wght=700 --format bmfont-xml
  snugpack font Roboto.ttf -o out/chat --px 16,24 --fallback NotoColorEmoji.ttf --chars-from chat.txt
  snugpack font Roboto.ttf -o out/score --px 40 --outline 2 --shadow 2,3 --shadow-blur 2)";

Command command_for(const std::shared_ptr<Job> &job, Command command) {
    const auto runner = std::make_shared<JobRunner>();
    command.settings = job->settings();
    runner->add_to(command.settings);
    command.run = [job, runner](const SettingTable & /*settings*/) {
        (void)job->atlas();
        runner->run([&] { return Jobs{job}; });
    };
    return command;
}

} // namespace

Command sheet_command() {
    return command_for(std::make_shared<SheetJob>(),
                       {"sheet", "Pack images into a sprite sheet", kSheetExamples});
}

Command font_command() {
    return command_for(std::make_shared<FontJob>(),
                       {"font", "Pack a font's glyphs into an atlas", kFontExamples});
}

} // namespace snug::tool
