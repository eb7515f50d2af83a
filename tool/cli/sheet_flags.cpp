#include "cli/sheet_flags.h"

#include "cli/flags.h"
#include "sheet/formats/format.h"

#include <set>

namespace snug::tool {
namespace {

constexpr int32_t kSheetGap = 2;
constexpr int32_t kSheetMaxSide = 2048;
constexpr int32_t kMaxExtrusion = 256;
constexpr int32_t kMaxMipLevels = 8;
constexpr size_t kMaxScales = 256;
constexpr double kSmallestScale = 0.01;
constexpr double kLargestScale = 64;

CLI::Option *add_path(CLI::App &command, const std::string &flag, fs::path &target, const std::string &help) {
    const auto store = [&target](const std::string &text) { target = text; };
    return command.add_option_function<std::string>(flag, store, help)->type_name("FILE");
}

// A fraction of 2 or more is far likelier to be meant as pixels.
void set_pivot(const std::string &text, SpriteSettings &settings) {
    constexpr double kFarthestFraction = 2;
    const std::string lower = ascii_lower(text);
    const auto at = parse_numbers<double>(lower, -SNUG_MAX_SIDE, SNUG_MAX_SIDE, "px");
    const auto units = std::ranges::count(lower, 'x');
    if (!at || at->size() != 2 || units == 1 ||
        (units == 0 && std::max(std::abs((*at)[0]), std::abs((*at)[1])) >= kFarthestFraction))
        throw CLI::ValidationError(
            "--pivot", fmt::format("\"{}\" is not two fractions of the sprite's size, such as 0.5,1 for the "
                                   "bottom centre; give pixels as 32px,64px",
                                   text));
    settings.pivot = {(*at)[0], (*at)[1]};
    settings.pivot_is_in_pixels = units == 2;
}

void add_insets(CLI::App &command, const std::string &flag, std::optional<Insets> &target,
                const std::string &help) {
    const auto store = [flag, &target](const std::string &text) {
        const auto by = parse_numbers<int32_t>(text, 0, SNUG_MAX_SIDE, "px");
        if (!by || by->size() != 4)
            throw CLI::ValidationError(
                flag, fmt::format("\"{}\" is not a list of 4 whole numbers from 0 to {}, with commas", text,
                                  SNUG_MAX_SIDE));
        target = {(*by)[0], (*by)[1], (*by)[2], (*by)[3]};
    };
    command.add_option_function<std::string>(flag, store, help)->type_name("L,T,R,B");
}

std::vector<double> parse_scales(const std::vector<std::string> &lists) {
    std::vector<double> scales;
    for (const std::string &list : lists) {
        const std::optional<std::vector<double>> values = parse_numbers(list, kSmallestScale, kLargestScale);
        if (!values)
            throw CLI::ValidationError(
                "--scale", fmt::format("\"{}\" is not a list of numbers from {} to {}, with commas", list,
                                       kSmallestScale, kLargestScale));
        for (const double scale : *values) {
            if (std::ranges::count(scales, scale) == 0) scales.push_back(scale);
            if (scales.size() > kMaxScales)
                throw CLI::ValidationError("--scale",
                                           fmt::format("the scales are over the limit of {}", kMaxScales));
        }
    }
    return scales;
}

// All flags that were given and that can change a file.
std::string given_settings(const CLI::App &command) {
    static const std::set<std::string> harmless{"threads",     "watch",  "check",
                                                "incremental", "strict", "force"};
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
    add_number(command, "--extrude", settings.extrude, 0, kMaxExtrusion,
               "Repeat each edge so many pixels outward");
    command
        .add_option_function<std::string>(
            "--pivot", [&settings](const std::string &text) { set_pivot(text, settings); },
            "Fractions of the untrimmed size, or such as 32px,64px; 0.5,1 is the bottom centre")
        ->type_name("X,Y");
    add_insets(command, "--nine-slice", settings.nine_slice,
               "The borders that do not stretch; a .9.png file has its own");
    add_insets(command, "--nine-slice-padding", settings.nine_slice_padding,
               "The margins around a nine-slice's content");
    command.add_flag("--nine-patch,!--no-nine-patch", settings.reads_nine_patch,
                     "Whether a .9.png file has a frame of marks (default: yes)");
    command.add_flag("--animations,!--no-animations", settings.animations,
                     "Whether numbered files and animated files give animations (default: yes)");
    const auto set_extension = [&settings](const std::string &text) {
        if (!is_utf8(text) || printable(text) != text || text.find_first_of("/\\:") != std::string::npos)
            throw CLI::ValidationError("--extension", "it must be plain text, without a slash or a colon");
        settings.extension = text;
    };
    command
        .add_option_function<std::string>("--extension", set_extension,
                                          "End frames' names in this, or in '', and not as their files do")
        ->type_name("TEXT");
    add_size(
        command, "--grid", [&settings](Size cell) { settings.grid = cell; },
        "Cut each image into cells of this size");
    add_number(command, "--grid-gap", settings.grid_gap, 0, SNUG_MAX_SIDE, "Pixels between those cells");
    add_number(command, "--grid-border", settings.grid_border, 0, SNUG_MAX_SIDE, "Pixels around them");
}

void add_strict(CLI::App &command, bool &strict) {
    command.add_flag("--strict", strict, "Fail, and write nothing, if anything would be left out");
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
    add_number(command, "--mip-levels", job_.mip_levels, 0, kMaxMipLevels,
               "Pad and align so that sprites stay apart in so many halvings");
    const auto take_scales = [this](const std::vector<std::string> &lists) {
        job_.scales = parse_scales(lists);
    };
    command
        .add_option_function<std::vector<std::string>>("--scale", take_scales,
                                                       "One atlas for each; 1,2 gives NAME and NAME@2x")
        ->allow_extra_args(false)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->type_name("LIST");
    add_number(command, "--source-scale", job_.source_scale, kSmallestScale, kLargestScale,
               "The scale that the images are drawn at (default 1)");
    add_choice(command, "--scale-filter", job_.scale_filter, {"smooth", "nearest"}, "How to resize");
    add_path(command, "--report", job_.report, "Also write a page of HTML that shows the atlas");
}

void SheetFlags::add_build_flags(CLI::App &command) {
    command.option_defaults()->group("In a build");
    command.add_flag("--incremental", job_.incremental, "Move no sprite that an earlier build placed");
    add_strict(command, job_.strict);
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
