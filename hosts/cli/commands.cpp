#include "hosts/cli/commands.h"

namespace snug::tool {
namespace {

constexpr const char *kExamples = R"(Examples:
  snugpack sheet sprites/ -o out/atlas      a folder of images becomes out/atlas.png and out/atlas.json
  snugpack rects sizes.csv --svg box.svg    a table of sizes becomes positions, and a picture
  snugpack collage photos/ -o pages         photos become pages of 1920x1080
  snugpack replay trace.csv --size 1024     how a streaming cache of this size would fare
  snugpack rects --help                     a subcommand's flags and more examples

Exit status: 0 done, 1 bad input or it does not fit, 2 wrong usage.)";

} // namespace

Program describe_program() {
    Program program{"Puts rectangles in a box, tightly and quickly.", kExamples, {}};
    const auto makers = {rects_command,   sheet_command,     build_command,  unpack_command,  font_command,
                         collage_command, wallpaper_command, replay_command, generate_command};
    program.commands.reserve(makers.size());
    for (const auto make : makers) program.commands.push_back(make());
    return program;
}

Setting &add_force(SettingTable &table, bool &force) {
    return table.add_switch("force", force,
                            "Also replace files that an earlier run did not write; never an input");
}

} // namespace snug::tool
