#include "cli/sheet_flags.h"

#include "cli/flags.h"
#include "sheet/formats/format.h"

#include <set>

namespace snug::tool {
namespace {

constexpr int32_t kSheetGap = 2;
constexpr int32_t kSheetMaxSide = 2048;
constexpr int32_t kMostExtrusion = 256;
constexpr int32_t kMostMipLevels = 8;
constexpr size_t kMostScales = 256;
constexpr double kSmallestScale = 0.01;
constexpr double kLargestScale = 64;
constexpr double kFarthestPivot = 1000;

CLI::Option *add_path(CLI::App &command, const std::string &flag, fs::path &target, const std::string &help) {
    const auto store = [&target](const std::string &text) { target = text; };
    return command.add_option_function<std::string>(flag, store, help)->type_name("FILE");
}

// All flags that were given and that can change a file.
std::string given_settings(const CLI::App &command) {
    static const std::set<std::string> harmless{"threads", "watch", "check", "incremental"};
    std::string text;
    for (const CLI::Option *option : command.get_options())
        if (!harmless.contains(option->get_single_name()))
            for (const std::string &value : option->results())
                text += option->get_single_name() + '=' + value + '\0';
    return text;
}

} // namespace

void add_sprite_flags(CLI::App &command, SpriteSettings &settings) {
    command.add_flag("--trim,!--no-trim", settings.trim,
                     "Whether to cut off transparent margins (default: yes)");
    add_number(command, "--alpha-threshold", settings.alpha_threshold, 0, 254,
               "Also trim margins with no more alpha than this");
    add_number(command, "--extrude", settings.extrude, 0, kMostExtrusion,
               "Repeat each edge so many pixels outward");
    add_numbers<double>(
        command, "--pivot", 2, -kFarthestPivot, kFarthestPivot,
        [&settings](const std::vector<double> &at) {
            settings.pivot = {at[0], at[1]};
        },
        "As fractions of the untrimmed size; 0.5,1 is the bottom centre")
        ->type_name("X,Y");
    add_numbers<int32_t>(
        command, "--nine-slice", 4, 0, SNUG_MAX_SIDE,
        [&settings](const std::vector<int32_t> &by) {
            settings.nine_slice = {by[0], by[1], by[2], by[3]};
        },
        "The borders that do not stretch; a .9.png file has its own")
        ->type_name("L,T,R,B");
    command.add_flag("--animations,!--no-animations", settings.animations,
                     "Whether numbered files are frames (default: yes)");
    add_size(
        command, "--grid", [&settings](Size cell) { settings.grid = cell; },
        "Cut each image into cells of this size");
    add_number(command, "--grid-gap", settings.grid_gap, 0, SNUG_MAX_SIDE, "Pixels between those cells");
    add_number(command, "--grid-border", settings.grid_border, 0, SNUG_MAX_SIDE, "Pixels around them");
}

void SheetFlags::add_to(CLI::App &command) {
    command_ = &command;
    add_input_flags(command);
    add_output_flags(command);
    packing_.add_to(command, kSheetGap, kSheetMaxSide);
    add_build_flags(command);
}

void SheetFlags::add_input_flags(CLI::App &command) {
    command.option_defaults()->group("Sprites");
    const auto add_patterns = [&](const char *flag, std::vector<std::string> &patterns, const char *help) {
        const auto take = [&patterns](const std::string &pattern) { patterns.push_back(pattern); };
        add_repeatable(command, flag, take, help)->type_name("PATTERN");
    };
    add_patterns("--include", job_.include, "Take only images that match, such as 'ui/*'; may be repeated");
    add_patterns("--exclude", job_.exclude, "Leave out images that match; may be repeated");
    command.add_flag("--dedupe,!--no-dedupe", job_.dedupe,
                     "Whether equal sprites share a region (default: yes)");
    add_sprite_flags(command, job_.sprites);
}

void SheetFlags::add_output_flags(CLI::App &command) {
    command.option_defaults()->group("Output");
    std::vector<std::string> formats(kFormats.size());
    std::ranges::transform(kFormats, formats.begin(), &Format::name);
    add_choice(command, "--format", format_, formats, "Of the data files");
    add_choice(command, "--image-format", job_.image_type, {"png", "webp"},
               "Of the pages, which are lossless");
    CLI::Option *bleed =
        command.add_flag("--bleed", job_.bleed, "Spread colour under transparency, against dark fringes");
    command.add_flag("--premultiply", job_.premultiply, "Multiply colour by alpha")->excludes(bleed);
    add_number(command, "--mip-levels", job_.mip_levels, 0, kMostMipLevels,
               "Pad and align so that sprites stay apart in so many halvings");
    const auto take_scales = [this](const std::vector<double> &scales) {
        if (scales.size() > kMostScales)
            throw CLI::ValidationError("--scale",
                                       fmt::format("the scales are over the limit of {}", kMostScales));
        job_.scales.clear();
        for (const double scale : scales)
            if (std::ranges::count(job_.scales, scale) == 0) job_.scales.push_back(scale);
    };
    add_numbers<double>(command, "--scale", 0, kSmallestScale, kLargestScale, take_scales,
                        "One atlas for each; 1,2 gives NAME and NAME@2x")
        ->type_name("LIST");
    add_number(command, "--source-scale", job_.source_scale, kSmallestScale, kLargestScale,
               "The scale that the images are drawn at (default 1)");
    add_choice(command, "--scale-filter", job_.scale_filter, {"smooth", "nearest"}, "How to resize");
    add_path(command, "--report", job_.report, "Also write a page of HTML that shows the atlas");
}

void SheetFlags::add_build_flags(CLI::App &command) {
    command.option_defaults()->group("In a build");
    command.add_flag("--incremental", job_.incremental, "Move no sprite that an earlier build placed");
    add_path(command, "--depfile", job_.depfile, "Write the inputs as a rule for Make or Ninja");
    add_path(command, "--depfile-target", job_.depfile_target,
             "That rule's target (default: the first page)");
}

SheetJob SheetFlags::job() const {
    SheetJob job = job_;
    job.format = kFormats.at(format_);
    job.packing = packing_.options();
    job.sprites.rotate = job.packing.rotate;
    job.settings_text = given_settings(*command_);
    return job;
}

} // namespace snug::tool
