#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/image_flags.h"
#include "collage/page_files.h"
#include "collage/report.h"
#include "image/jpeg_write.h"
#include "support/error.h"

namespace snug::tool {
namespace {

constexpr const char *kCollageExamples = R"(Pages are DIR/collage-0.jpg, DIR/collage-1.jpg and so on.

Examples:
  snugpack collage photos/ -o pages
  snugpack collage trip/ -o print --size 2480x3508 --per-page 8 --gap 24 --border 120 --background white
  snugpack collage scans/ -o sheets --fit none --format png --json)";

struct CollageFlags {
    CollageJob job;
    std::string output;
    double max_crop_percent = 100;
    bool json = false;
};

Pixel parse_background(const std::string &text) {
    std::string digits = ascii_lower(text);
    if (digits == "transparent") return {};
    if (digits == "black") digits = "000";
    if (digits == "white") digits = "fff";
    if (digits.starts_with('#')) digits.erase(0, 1);
    if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != std::string::npos)
        throw CLI::ValidationError(
            "--background",
            fmt::format("\"{}\" is not black, white, transparent or a colour such as 1a2b3c", text));
    const unsigned long rgb = std::stoul(digits, nullptr, 16);
    return {uint8_t(rgb >> 16), uint8_t(rgb >> 8), uint8_t(rgb), 255};
}

void check_collage_flags(const CLI::App &command, const CollageJob &job) {
    const auto only_for = [&](const char *flag, bool applies, const char *what) {
        if (command.count(flag) > 0 && !applies) throw UsageError("{} is only for {}", flag, what);
    };
    const bool is_jpeg = job.format == CollageFormat::kJpeg;
    only_for("--max-crop", job.layout.fit == MosaicFit::kCrop, "--fit crop");
    only_for("--tolerance", job.layout.fit == MosaicFit::kNone, "--fit none");
    only_for("--quality", is_jpeg, "--format jpeg");
    if (command.count("--cost") > 0 && job.layout.fit != MosaicFit::kNone)
        tell("--cost is only for --fit none, so it is ignored");
    if (job.folder.empty()) throw UsageError("-o needs a folder");
    if (is_jpeg && job.background.a == 0) throw UsageError("a transparent background needs --format png");
    const auto [w, h] = job.page_size();
    if (int64_t{w} * h > kMaxPixels)
        throw UsageError("--size: {}x{} is over the limit of {} pixels", w, h, kMaxPixels);
    if (is_jpeg && std::max(w, h) > kLongestJpegSide)
        throw UsageError("--size: a JPEG's side is at most {}; use --format png", kLongestJpegSide);
    if (const Mosaic empty = arrange_mosaic(std::span<const Size>(), job.layout); !empty)
        throw UsageError("{}", empty.error_text());
}

void run_collage(const CLI::App &command, const CollageFlags &flags) {
    const Stopwatch stopwatch;
    CollageJob job = flags.job;
    job.folder = flags.output;
    job.layout.max_crop = flags.max_crop_percent / 100;
    check_collage_flags(command, job);
    ProgressBar progress;
    const Collage collage = build_collage(job, {job.layout.threads, progress});
    progress.erase();

    if (flags.json) {
        print_collage_json(stdout, job, collage);
    } else {
        for (const CollagePage &page : collage.pages)
            fmt::print("{}\n", page_path(job, page.number).string());
    }
    flush_results();
    tell_skipped(collage.skipped);
    Notices kept;
    Changes{{}, {{}, collage.leftovers.to_keep}}.add_notices(kept);
    tell(kept);
    if (!collage.leftovers.to_remove.empty())
        tell(fmt::format(
            "removed {} of an earlier run; if a slideshow shows this folder, run snugpack wallpaper again",
            counted(collage.leftovers.to_remove.size(), "page")));
    tell(fmt::format("{}, {}", describe_collage(job, collage), stopwatch.elapsed()));
}

void add_collage_layout_flags(CLI::App &command, CollageFlags &flags) {
    MosaicOptions &layout = flags.job.layout;
    layout.threads = 0;
    command.option_defaults()->group("Layout");
    const auto set_size = [&layout](Size size) {
        layout.width = size.w;
        layout.height = size.h;
    };
    add_size(command, "--size", set_size, "Of each page (default 1920x1080)");
    add_choice(command, "--fit", layout.fit, {"crop", "scale", "none"},
               "Cover the page (default), keep photos whole, or keep their size");
    add_number(command, "--per-page", layout.per_page, 1, SNUG_MAX_ITEMS,
               "About this many photos a page (default 12); with none, at most");
    add_number(command, "--gap", layout.gap, 0, SNUG_MAX_SIDE, "Pixels between photos");
    add_number(command, "--border", layout.border, 0, SNUG_MAX_SIDE,
               "Pixels between photos and the page's edge");
    add_number<double>(command, "--max-crop", flags.max_crop_percent, 0, 100,
                       "With crop: leave a margin rather than cut more of a photo")
        ->type_name("PERCENT");
    add_choice(command, "--cost", layout.cost, {"axis", "area"}, "With none, how free spaces are compared");
    add_number(command, "--tolerance", layout.tolerance, 0, SNUG_MAX_SIDE,
               "With none: pixels by which a photo may shrink into a space");
    add_number<uint64_t>(command, "--seed", layout.seed, 0, UINT64_MAX, "Another seed gives another layout");
    add_threads(command, layout.threads);
}

} // namespace

void add_collage_command(CLI::App &app) {
    const auto flags = std::make_shared<CollageFlags>();
    CollageJob &job = flags->job;
    CLI::App &command = *app.add_subcommand("collage", "Lay photos out on backgrounds or printable pages");
    command.add_option("-o,--output", flags->output, "Where the pages go")->required()->type_name("DIR");
    add_image_paths(command, job.inputs, job.recursive)->required();
    command.add_flag("--json", flags->json, "Print each photo's place and crop");
    add_force(command, job.force);
    add_collage_layout_flags(command, *flags);

    command.option_defaults()->group("Pictures");
    const auto set_background = [&job](const std::string &text) { job.background = parse_background(text); };
    command
        .add_option_function<std::string>("--background", set_background,
                                          "black (default), white, transparent, or such as 1a2b3c")
        ->type_name("COLOUR");
    add_choice(command, "--format", job.format, {"jpeg", "png"}, "Of the pages")
        ->transform([](const std::string &name) { return ascii_lower(name) == "jpg" ? "jpeg" : name; });
    add_number(command, "--quality", job.quality, 1, 100, "Of JPEG pages (default 90)");
    command.add_flag("--full-decode", job.decodes_fully,
                     "Slower, but very fine stripes in a JPEG leave no pattern");
    command.footer(kCollageExamples);
    command.callback([flags, &command] { run_collage(command, *flags); });
}

} // namespace snug::tool
