#include "builder/wallpaper/install.h"
#include "builder/wallpaper/wallpaper.h"
#include "hosts/cli/commands.h"
#include "hosts/cli/console.h"
#include "hosts/cli/progress_bar.h"
#include "pipelines/settings/packing.h"
#include "support/error.h"
#include "support/text.h"

namespace snug::tool {
namespace {

constexpr const char *kWallpaperExamples = R"(Examples:
  snugpack wallpaper ~/Pictures/Backgrounds --install
  snugpack wallpaper pages/ -o show.xml --duration 3600 --fade 2
  snugpack wallpaper --uninstall)";

struct WallpaperFlags {
    WallpaperJob job;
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

void run_wallpaper(const WallpaperFlags &flags, const SettingTable &table) {
    if (flags.uninstall && !flags.job.photos.paths.empty())
        throw UsageError("--uninstall takes no pictures; run: snugpack wallpaper --uninstall");
    if (!flags.uninstall && flags.job.photos.paths.empty())
        throw UsageError("PATH is required\nsee: snugpack wallpaper --help");
    if (has_windows_paths() && (flags.install || flags.uninstall))
        throw Error("--{} works only in GNOME; on Windows, choose a folder under Settings > Personalization "
                    "> Background > Slideshow",
                    flags.install ? "install" : "uninstall");
    if (flags.uninstall) return run_uninstall();
    WallpaperJob job = flags.job;
    if (!table.is_given("output") && has_windows_paths()) throw UsageError("on Windows, -o is required");
    if (!table.is_given("output")) job.output = default_slideshow_path().string();
    if (!job.output.ends_with(".xml"))
        throw UsageError("-o: GNOME plays a slideshow only if its name ends in .xml");

    ProgressBar bar;
    const Slideshow show = write_slideshow(job, bar.context(0));
    bar.erase();
    fmt::print("{}\n", job.output);
    flush_results();
    tell_skipped(show.skipped);
    try {
        if (flags.install) install_slideshow(show.file);
    } catch (const Error &error) {
        throw Error("{}\n{}: written, but not installed", error.what(), job.output);
    }
    tell(fmt::format("a slideshow of {}{}", counted(show.picture_count, "picture"),
                     flags.install         ? " is now GNOME's wallpaper; --uninstall undoes that"
                     : has_windows_paths() ? ", which only GNOME plays"
                                           : "; --install makes it GNOME's wallpaper"));
    if (flags.install) tell_if_not_gnome();
}

} // namespace

Command wallpaper_command() {
    constexpr double kMaxSeconds = 366 * 86400;
    const auto flags = std::make_shared<WallpaperFlags>();
    WallpaperJob &job = flags->job;
    Command command{"wallpaper", "Have GNOME rotate images as the desktop's background", kWallpaperExamples};
    SettingTable &table = command.settings;
    table
        .add_output(job.output, "FILE.xml",
                    "Default: snugpack/wallpaper.xml in $XDG_DATA_HOME or ~/.local/share")
        .is_required = false;
    add_photo_search(table, job.photos);
    table.add_number("duration", job.duration, 0.1, kMaxSeconds, "How long each picture stays")
        .shown_as("SECONDS");
    table.add_number("fade", job.fade, 0.0, kMaxSeconds, "How long it fades into the next")
        .shown_as("SECONDS");
    add_seed(table, job.seed).help = "Another seed gives another order";
    table.add_switch("install", flags->install,
                     "Set it for the light and the dark style, and list it in Settings");
    table.add_switch("uninstall", flags->uninstall, "Restore what was there before")
        .excludes({"install", "output"});
    add_force(table, job.force);
    command.run = [flags](const SettingTable &settings) { run_wallpaper(*flags, settings); };
    return command;
}

} // namespace snug::tool
