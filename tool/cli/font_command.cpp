#include "cli/commands.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/pack_flags.h"
#include "font/font.h"

namespace snug::tool {
namespace {

constexpr int32_t kGlyphGap = 2;
constexpr int32_t kFontPageSide = 2048;
constexpr int32_t kMaxPx = 4096;
constexpr int32_t kWidestDistanceRange = 256;

constexpr const char *kFontExamples =
    R"(Writes NAME.png, or NAME-0.png and so on, and one of NAME.fnt, NAME.xml and NAME.json.

Examples:
  snugpack font Roboto.ttf -o out/ui --px 24
  snugpack font NotoSansCJK.ttc --face 2 -o out/dialogue --px 32 --chars-from script.txt --range 32-126
  snugpack font Inter.ttf -o out/title --px 48 --sdf --axis wght=700 --format bmfont-xml)";

struct FontFlags {
    font::FontJob job;
    size_t format = 0;
    font::Hinting hinting{};
    PackFlags packing;
};

void add_character_flags(CLI::App &command, font::FontJob &job) {
    command.option_defaults()->group("Characters (they add up; default: printable ASCII)");
    const auto take_text = [&job](const std::string &text) {
        if (!is_utf8(text)) throw CLI::ValidationError("--chars", "the text is not UTF-8");
        job.characters.texts.push_back(text);
    };
    const auto take_file = [&job](const std::string &path) { job.text_files.emplace_back(path); };
    const auto take_range = [&job](const std::string &text) {
        const std::optional<font::CodeRange> range = font::parse_range(text);
        if (!range)
            throw CLI::ValidationError(
                "--range",
                fmt::format("\"{}\" is not a range such as U+0400-04FF or, in decimal, 32-126", text));
        job.characters.ranges.push_back(*range);
    };
    add_repeatable(command, "--chars", take_text, "Those in this text")->type_name("TEXT");
    add_repeatable(command, "--chars-from", take_file, "Those in this text file")->type_name("FILE");
    add_repeatable(command, "--range", take_range, "Code points, such as U+0400-04FF,32-126")
        ->delimiter(',')
        ->type_name("LIST");
    command.add_flag("--all", job.characters.all, "All that the font has");
    command.add_flag("--strict", job.strict, "Fail if the font lacks any");
}

void add_face_flags(CLI::App &command, font::FaceChoice &face) {
    const auto take_axis = [&face](const std::string &text) {
        if (hb_variation_from_string(text.c_str(), -1, &face.axes.emplace_back()) == 0)
            throw CLI::ValidationError("--axis",
                                       fmt::format("\"{}\" is not a setting such as wght=700", text));
    };
    command.add_option("--face", face.face, "Of a collection: its number from 0, or its name")
        ->type_name("FACE");
    add_repeatable(command, "--axis", take_axis, "Of a variable font, such as wght=700,wdth=75")
        ->delimiter(',')
        ->type_name("LIST");
}

void add_glyph_flags(CLI::App &command, FontFlags &flags) {
    command.option_defaults()->group("Glyphs");
    font::FontJob &job = flags.job;
    add_number(command, "--px", job.px, 1, kMaxPx, "Pixels per em")->required();
    add_face_flags(command, job.face);
    const auto add_rendering = [&](const char *flag, font::Rendering rendering, const char *help) {
        return command.add_flag_callback(
            flag, [&job, rendering] { job.rendering = rendering; }, help);
    };
    CLI::Option *coverage =
        add_rendering("--coverage", font::Rendering::kCoverage, "Antialiased (the default for BMFont)");
    CLI::Option *mono =
        add_rendering("--mono", font::Rendering::kMono, "Each pixel is on or off")->excludes(coverage);
    add_rendering("--sdf", font::Rendering::kDistance, "Signed distances (the default for msdf-json)")
        ->excludes(coverage, mono);
    add_number(command, "--sdf-range", job.distance_range, 1, kWidestDistanceRange,
               fmt::format("Pixels from level 0 to 255 (default {}); implies --sdf", job.distance_range))
        ->excludes(coverage, mono);
    add_choice(command, "--hinting", flags.hinting, {"none", "light", "full"},
               "Fit outlines to pixels (default full; none for --sdf and msdf-json)");
    command.add_flag_callback(
        "--no-kerning", [&job] { job.kerning = false; }, "Leave out the kerning pairs");
}

void run_font(const CLI::App &command, const FontFlags &flags) {
    const Stopwatch stopwatch;
    font::FontJob job = flags.job;
    job.format = &font::kFontFormats[flags.format];
    job.packing = flags.packing.options();
    if (command.count("--hinting") > 0) job.hinting = flags.hinting;
    if (command.count("--sdf-range") > 0) job.rendering = font::Rendering::kDistance;
    ProgressBar progress;
    const font::FontResult result = font::build_font(job, {job.packing.threads, progress});
    progress.erase();

    for (const fs::path &path : result.written) fmt::print("{}\n", path.string());
    flush_results();
    tell(result.notices);
    tell(fmt::format("{}, {}", result.summary, stopwatch.elapsed()));
}

} // namespace

void add_font_command(CLI::App &app) {
    const auto flags = std::make_shared<FontFlags>();
    std::vector<std::string> formats(font::kFontFormats.size());
    std::ranges::transform(font::kFontFormats, formats.begin(), &font::FontFormat::name);

    CLI::App &command = *app.add_subcommand("font", "Pack a font's glyphs into an atlas");
    command.add_option("FONT", flags->job.font, "A TrueType or OpenType file, a collection, or WOFF")
        ->required()
        ->type_name("")
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    command.add_option("-o,--output", flags->job.output, "Where the atlas goes")
        ->required()
        ->type_name("DIR/NAME");
    add_choice(command, "--format", flags->format, formats, "Of the data file");
    add_force(command, flags->job.force);
    add_character_flags(command, flags->job);
    add_glyph_flags(command, *flags);
    flags->packing.add_to(command, kGlyphGap, kFontPageSide);
    command.get_option("--rotate")->description("Ignored, since no font format can rotate glyphs");
    command.footer(kFontExamples);
    command.callback([&command, flags] { run_font(command, *flags); });
}

} // namespace snug::tool
