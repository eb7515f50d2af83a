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
        return tell("forgot the slideshow; the wallpaper that was chosen since stays");
    }
}

void tell_if_not_spanned(const Slideshow &show, Desktop desktop) {
    if (show.spanned_count == 0) return;
    if (desktop == Desktop::kPlasma)
        tell("Plasma cannot span a picture across monitors, so each monitor shows a whole page; make the "
             "pages without --monitors");
    else if (show.spanned_count < show.pictures.size())
        tell(fmt::format(
            "only {} of the pictures are pages for several monitors, so none is spanned; give those alone",
            show.spanned_count));
}

void run_install(const Slideshow &show, const std::string &output) {
    try {
        const std::optional<Desktop> named = current_desktop();
        const Desktop desktop = named.value_or(Desktop::kGnome);
        install_slideshow(show, desktop);
        if (!named) tell("XDG_CURRENT_DESKTOP is not set, so this desktop is taken to be GNOME");
        tell(fmt::format("a slideshow of {} is now {}'s wallpaper; --uninstall undoes that",
                         counted(show.pictures.size(), "picture"), title_of(desktop)));
        tell_if_not_spanned(show, desktop);
    } catch (const Error &error) {
        throw Error("{}\n{}: written, but not installed", error.what(), output);
    }
}

void run_wallpaper(const WallpaperFlags &flags, const SettingTable &table) {
    if (flags.uninstall && !flags.job.photos.paths.empty())
        throw UsageError("--uninstall takes no pictures; run: snugpack wallpaper --uninstall");
    if (!flags.uninstall && flags.job.photos.paths.empty())
        throw UsageError("PATH is required\nsee: snugpack wallpaper --help");
    if (has_windows_paths() && (flags.install || flags.uninstall))
        throw Error("--{} works only in GNOME, Cinnamon, MATE and KDE Plasma; on Windows, choose a folder "
                    "under Settings > Personalization > Background > Slideshow",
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
    if (flags.install) return run_install(show, job.output);
    tell(fmt::format("a slideshow of {}{}", counted(show.pictures.size(), "picture"),
                     has_windows_paths() ? ", which Windows does not play"
                                         : "; --install makes it the wallpaper"));
}

} // namespace

Command wallpaper_command() {
    constexpr double kMaxSeconds = 366 * 86400;
    const auto flags = std::make_shared<WallpaperFlags>();
    WallpaperJob &job = flags->job;
    Command command{"wallpaper", "Rotate images as the desktop's background", kWallpaperExamples};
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
                     "Make it the wallpaper of GNOME, Cinnamon, MATE or KDE Plasma");
    table.add_switch("uninstall", flags->uninstall, "Restore what was there before")
        .excludes({"install", "output"});
    add_force(table, job.force);
    command.run = [flags](const SettingTable &settings) { run_wallpaper(*flags, settings); };
    return command;
}

} // namespace snug::tool
