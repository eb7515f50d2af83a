#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/image_flags.h"
#include "support/error.h"
#include "wallpaper/install.h"
#include "wallpaper/wallpaper.h"

namespace snug::tool {
namespace {

constexpr const char *kWallpaperExamples = R"(Examples:
  snugpack wallpaper ~/Pictures/Backgrounds --install
  snugpack wallpaper pages/ -o show.xml --duration 3600 --fade 2
  snugpack wallpaper --uninstall)";

struct WallpaperFlags {
    WallpaperJob job;
    std::optional<std::string> output;
    bool install = false;
    bool uninstall = false;
};

void run_uninstall() {
    switch (uninstall_slideshow()) {
    case Uninstalled::kNothingWasInstalled: return tell("no slideshow was installed");
    case Uninstalled::kRestored: return tell("restored the earlier wallpaper");
    case Uninstalled::kKeptLaterChoice:
        return tell("removed the slideshow from Settings; the wallpaper that was chosen since stays");
    }
}

// Other desktops often bring GNOME's settings along, and ignore them.
void tell_if_not_gnome() {
    const char *desktop = std::getenv("XDG_CURRENT_DESKTOP");
    if (desktop && *desktop != '\0' && ascii_lower(desktop).find("gnome") == std::string::npos)
        tell(fmt::format("this desktop is {}, not GNOME, so it may not show the slideshow", desktop));
}

void run_wallpaper(const WallpaperFlags &flags) {
    if (flags.uninstall && !flags.job.inputs.empty())
        throw UsageError("--uninstall takes no pictures; run: snugpack wallpaper --uninstall");
    if (flags.uninstall) return run_uninstall();
    WallpaperJob job = flags.job;
    if (job.inputs.empty()) throw CLI::RequiredError("PATH");
    job.output = flags.output ? fs::path(*flags.output) : default_slideshow_path();
    if (!job.output.string().ends_with(".xml"))
        throw UsageError("-o: GNOME plays a slideshow only if its name ends in .xml");

    ProgressBar progress;
    const Slideshow show = write_slideshow(job, {0, progress});
    progress.erase();
    fmt::print("{}\n", job.output.string());
    flush_results();
    tell_skipped(show.skipped);
    try {
        if (flags.install) install_slideshow(show.file);
    } catch (const Error &error) {
        throw Error("{}\n{}: written, but not installed", error.what(), job.output.string());
    }
    tell(fmt::format("a slideshow of {}{}", counted(show.picture_count, "picture"),
                     flags.install ? " is now GNOME's wallpaper; --uninstall undoes that"
                                   : "; --install makes it GNOME's wallpaper"));
    if (flags.install) tell_if_not_gnome();
}

} // namespace

void add_wallpaper_command(CLI::App &app) {
    constexpr double kMaxSeconds = 366 * 86400;
    const auto flags = std::make_shared<WallpaperFlags>();
    WallpaperJob &job = flags->job;
    CLI::App &command =
        *app.add_subcommand("wallpaper", "Have GNOME rotate images as the desktop's background");
    CLI::Option *output =
        command
            .add_option("-o,--output", flags->output,
                        "Default: snugpack/wallpaper.xml in $XDG_DATA_HOME or ~/.local/share")
            ->type_name("FILE.xml");
    add_image_paths(command, job.inputs, job.recursive);
    add_number(command, "--duration", job.duration, 0.1, kMaxSeconds,
               "How long each picture stays (default 300)")
        ->type_name("SECONDS");
    add_number(command, "--fade", job.fade, 0.0, kMaxSeconds, "How long it fades into the next (default 15)")
        ->type_name("SECONDS");
    add_number<uint64_t>(command, "--seed", job.seed, 0, UINT64_MAX, "Another seed gives another order");
    CLI::Option *install = command.add_flag(
        "--install", flags->install, "Set it for the light and the dark style, and list it in Settings");
    command.add_flag("--uninstall", flags->uninstall, "Restore what was there before")
        ->excludes(install, output);
    add_force(command, job.force);
    command.footer(kWallpaperExamples);
    command.callback([flags] { run_wallpaper(*flags); });
}

} // namespace snug::tool
