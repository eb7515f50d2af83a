#include "cli/commands.h"
#include "cli/console.h"
#include "support/error.h"

#include <CLI/CLI.hpp>
#include <snugpack/snugpack.h>

#include <csignal>

namespace snug::tool {
namespace {

enum ExitStatus { kDone = 0, kFailed = 1, kWrongUsage = 2 };

constexpr const char *kExamples = R"(Examples:
  snugpack sheet sprites/ -o out/atlas      a folder of images becomes out/atlas.png and out/atlas.json
  snugpack rects sizes.csv --svg box.svg    a table of sizes becomes positions, and a picture
  snugpack collage photos/ -o pages         photos become pages of 1920x1080
  snugpack replay trace.csv --size 1024     how a streaming cache of this size would fare
  snugpack rects --help                     a subcommand's flags and more examples

Exit status: 0 done, 1 bad input or it does not fit, 2 wrong usage.)";

ExitStatus run(int argc, char **argv) {
    CLI::App app("Puts rectangles in a box, tightly and quickly.", "snugpack");
    app.set_version_flag("--version", std::string("snugpack ") + snug_version());
    app.require_subcommand(0, 1);
    app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app.get_formatter()->column_width(28);
    add_rects_command(app);
    add_sheet_command(app);
    add_build_command(app);
    add_unpack_command(app);
    add_font_command(app);
    add_collage_command(app);
    add_wallpaper_command(app);
    add_replay_command(app);
    add_generate_command(app);
    app.footer(kExamples);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success &request) {
        app.exit(request);
        return kDone;
    } catch (const CLI::ParseError &error) {
        const auto chosen = app.get_subcommands();
        throw UsageError("{}\nsee: snugpack {}--help", error.what(),
                         chosen.empty() ? "" : chosen[0]->get_name() + " ");
    }
    if (!app.get_subcommands().empty()) return kDone;
    fmt::print(stderr, "{}", app.help());
    return kWrongUsage;
}

} // namespace
} // namespace snug::tool

int main(int argc, char **argv) {
    using namespace snug::tool;
    // A limit on file size then fails the write, as a full disk does, and temporary files are removed.
    (void)std::signal(SIGXFSZ, SIG_IGN);
    try {
        return run(argc, argv);
    } catch (const UsageError &error) {
        tell(error.what());
        return kWrongUsage;
    } catch (const std::bad_alloc &) {
        (void)std::fputs("snugpack: out of memory\n", stderr);
    } catch (const std::exception &error) {
        tell(error.what());
    }
    return kFailed;
}
