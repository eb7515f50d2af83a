#include "pipelines/sheet/settings.h"

#include "pipelines/settings/values.h"
#include "support/error.h"
#include "support/hash.h"

#include <fmt/ranges.h>

#include <cmath>

namespace snug::tool {
namespace {

constexpr int32_t kMaxExtrusion = 256;
constexpr size_t kMaxCompanions = 7;
constexpr size_t kLongestCompanionSuffix = 16;
constexpr size_t kMaxScales = 256;
constexpr double kMinScale = 0.01;
constexpr double kMaxScale = 64;

void add_pivot(SettingTable &table, SpriteSettings &settings) {
    // A fraction of 2 or more is far likelier to be meant as pixels.
    const auto store = [&settings](const Values &values) {
        constexpr double kMaxFraction = 2;
        const std::string lower = ascii_lower(values[0]);
        const auto at = parse_numbers<double>(lower, -SNUG_MAX_SIDE, SNUG_MAX_SIDE, "px");
        const auto units = std::ranges::count(lower, 'x');
        if (!at || at->size() != 2 || units == 1 ||
            (units == 0 && std::max(std::abs((*at)[0]), std::abs((*at)[1])) >= kMaxFraction))
            throw UsageError("\"{}\" is not two fractions of the sprite's size, such as 0.5,1 for the "
                             "bottom centre; give pixels as 32px,64px",
                             values[0]);
        settings.pivot = {(*at)[0], (*at)[1]};
        settings.pivot_is_in_pixels = units == 2;
    };
    const auto print = [&settings] {
        const std::optional<Pivot> &at = settings.pivot;
        return at ? fmt::format("{0}{2},{1}{2}", at->x, at->y, settings.pivot_is_in_pixels ? "px" : "") : "";
    };
    table.add({"pivot", ValueType::kNumbers, "X,Y",
               "Fractions of the untrimmed size, or such as 32px,64px; 0.5,1 is the bottom centre", store,
               print});
}

void add_insets(SettingTable &table, const char *name, std::optional<Insets> &field, const char *help) {
    const auto store = [&field](const Values &values) {
        const auto by = parse_numbers<int32_t>(values[0], 0, SNUG_MAX_SIDE, "px");
        if (!by || by->size() != 4)
            throw UsageError("\"{}\" is not a list of 4 whole numbers from 0 to {}, with commas", values[0],
                             SNUG_MAX_SIDE);
        field = {(*by)[0], (*by)[1], (*by)[2], (*by)[3]};
    };
    const auto print = [&field] {
        return field ? fmt::format("{},{},{},{}", field->left, field->top, field->right, field->bottom) : "";
    };
    table.add({name, ValueType::kNumbers, "L,T,R,B", help, store, print});
}

void add_extension(SettingTable &table, std::optional<std::string> &field) {
    const auto store = [&field](const Values &values) {
        const std::string &text = values[0];
        if (!is_utf8(text) || printable(text) != text || text.find_first_of("/\\:") != std::string::npos)
            throw UsageError("it must be plain text, without a slash or a colon");
        field = text;
    };
    table.add({"extension", ValueType::kText, "TEXT", "Replace the extension in frames' names; '' removes it",
               store, [&field] { return field ? "'" + *field + "'" : ""; }});
}

void add_scales(SettingTable &table, std::vector<double> &field) {
    const auto store = [&field](const Values &lists) {
        field.clear();
        for (const std::string &list : lists) {
            const std::optional<std::vector<double>> scales = parse_numbers(list, kMinScale, kMaxScale);
            if (!scales)
                throw UsageError("\"{}\" is not a list of numbers from {} to {}, with commas", list,
                                 kMinScale, kMaxScale);
            for (const double scale : *scales) {
                if (std::ranges::count(field, scale) == 0) field.push_back(scale);
                if (field.size() > kMaxScales)
                    throw UsageError("the scales are over the limit of {}", kMaxScales);
            }
        }
    };
    table
        .add({"scale", ValueType::kNumbers, "LIST", "One atlas for each; 1,2 gives NAME and NAME@2x", store,
              [&field] { return fmt::format("{}", fmt::join(field, ",")); }})
        .as_list();
}

void add_companions(SettingTable &table, Values &field) {
    const auto store = [&field](const Values &suffixes) {
        field.clear();
        for (const std::string &suffix : suffixes) {
            if (!is_companion_suffix(suffix) || suffix.size() > kLongestCompanionSuffix)
                throw UsageError(
                    "\"{}\" is not a suffix such as _n, -glow or .normal, of at most {} characters", suffix,
                    kLongestCompanionSuffix);
            if (std::ranges::count(field, ascii_lower(suffix), ascii_lower) == 0) field.push_back(suffix);
            if (field.size() > kMaxCompanions)
                throw UsageError("the companions are over the limit of {}", kMaxCompanions);
        }
    };
    table
        .add({"companion", ValueType::kText, "SUFFIX",
              "With _n, hero_n.png is a map of hero.png, and goes on NAME_n.png", store,
              [&field] { return fmt::format("{}", fmt::join(field, ",")); }})
        .as_list();
}

void add_sprite_settings(SettingTable &table, SpriteSettings &settings) {
    table.add_switch("trim", settings.trim, "Cut off transparent margins");
    table.add_number("alpha-threshold", settings.alpha_threshold, 0, 254,
                     "Also trim margins with no more alpha than this");
    table.add_number("extrude", settings.extrude, 0, kMaxExtrusion,
                     "Repeat each edge so many pixels outward");
    table.add_switch("keep-color", settings.keeps_colour, "Keep colour under alpha 0, for additive sprites");
    add_pivot(table, settings);
    add_insets(table, "nine-slice", settings.nine_slice,
               "The borders that do not stretch; a .9.png file has its own");
    add_insets(table, "nine-slice-padding", settings.nine_slice_padding,
               "The margins around a nine-slice's content");
    table.add_switch("nine-patch", settings.reads_nine_patch, "Read the frame of marks around a .9.png file");
    table.add_switch("animations", settings.animations,
                     "Make animations of numbered files and animated files");
    add_extension(table, settings.extension);
    table.add_size("grid", settings.grid, "Cut each image into cells of this size");
    table.add_number("grid-gap", settings.grid_gap, 0, SNUG_MAX_SIDE, "Pixels between the grid's cells");
    table.add_number("grid-border", settings.grid_border, 0, SNUG_MAX_SIDE, "Pixels around the grid");
}

} // namespace

void add_sheet_settings(SettingTable &table, SheetSettings &settings) {
    table.start_group("Sprites");
    table.add_texts("include", settings.include, "Take only images that match, such as 'ui/*'")
        .shown_as("PATTERN");
    table.add_texts("exclude", settings.exclude, "Leave out images that match").shown_as("PATTERN");
    table.add_switch("dedupe", settings.dedupe, "Store equal sprites once");
    add_companions(table, settings.companions);
    add_sprite_settings(table, settings.sprites);

    table.start_group("Output");
    table.add_choice("format", settings.format, exporters(), "Of the data files");
    table
        .add_path("template", settings.template_file,
                  "A format of your own, in Mustache; a.lua.mustache gives NAME.lua")
        .excludes({"format"});
    add_scales(table, settings.scales);
    table.add_number("source-scale", settings.source_scale, kMinScale, kMaxScale,
                     "The scale that the images are drawn at");
    table.add_choice("scale-filter", settings.scale_filter, {"smooth", "nearest"}, "How to resize");
    table.add_path("report", settings.report, "Also write a page of HTML that shows the atlas");

    add_page_settings(table, settings.pages);

    table.start_group("Tiles");
    table.add_switch("tiles", settings.tiles,
                     "Lay the sprites out whole, in equal cells, in the order of their names");
    table.add_number("tile-columns", settings.tile_columns, 1, SNUG_MAX_SIDE,
                     "The same, with so many cells to a row");

    add_pack_settings(table, settings.packing);
}

SettingTable sprite_settings(SpriteSettings &settings) {
    SettingTable table;
    add_sprite_settings(table, settings);
    table.add_switch("rotate", settings.rotate, "Allow quarter turns");
    return table;
}

SettingTable animation_settings(ListedAnimation &animation) {
    static constexpr int32_t kMaxCount = 1'000'000'000;
    const auto store_name = [&animation](const Values &values) { animation.name = values[0]; };
    std::vector<int32_t> &durations = animation.timing.durations;
    const auto store_durations = [&durations](const Values &values) {
        const std::optional<std::vector<int32_t>> numbers = parse_numbers(values[0], 1, kMaxCount);
        if (!numbers) throw UsageError("it takes whole numbers from 1 to {}", kMaxCount);
        durations = *numbers;
    };
    SettingTable table;
    table
        .add({"name", ValueType::kText, "TEXT", "It replaces any other animation of this name", store_name,
              [&animation] { return animation.name; }})
        .required();
    table.add_texts("frames", animation.frames, "The names of its sprites").required();
    table.add({"durations", ValueType::kNumbers, "LIST",
               "In milliseconds: one for all frames, or one for each", store_durations,
               [&durations] { return fmt::format("{}", fmt::join(durations, ",")); }});
    table.add_number("plays", animation.timing.plays, 0, kMaxCount, "How often it plays; 0 is for ever");
    return table;
}

std::string spread_durations(ListedAnimation &animation) {
    std::vector<int32_t> &durations = animation.timing.durations;
    if (durations.size() == 1) durations.resize(animation.frames.size(), int32_t{durations[0]});
    if (durations.empty() || durations.size() == animation.frames.size()) return {};
    return animation.place + R"(: "durations" must be one number, or one for each frame)";
}

uint64_t hash_of_lists(const SheetSettings &settings) {
    Hash hash;
    for (const SpriteRule &rule : settings.rules) {
        hash.add(uint64_t{rule.settings.size()}).add(print_list(rule.patterns));
        for (const auto &[key, values] : rule.settings) hash.add(key).add(print_list(values));
    }
    for (ListedAnimation animation : settings.animations) hash.add(animation_settings(animation).hash());
    return hash.value();
}

} // namespace snug::tool
