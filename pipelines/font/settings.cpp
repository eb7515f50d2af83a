#include "pipelines/font/settings.h"

#include "pipelines/settings/colour.h"
#include "pipelines/settings/values.h"
#include "support/error.h"
#include "support/text.h"

#include <fmt/ranges.h>

namespace snug::tool::font {
namespace {

constexpr int32_t kMaxPx = 4096;
constexpr int32_t kUsualDistanceRange = 4;
constexpr int32_t kMaxDistanceRange = 256;
constexpr size_t kMaxSizes = 64;
constexpr int32_t kMaxEffectReach = 64;

// Each value is itself a list, with commas.
Setting &add_comma_list(SettingTable &table, const char *name, const char *help,
                        const std::function<void(const std::string &)> &take,
                        std::function<std::string()> print) {
    const auto store = [take](const Values &lists) {
        for (const std::string &list : lists)
            for (const std::string_view item : split(list, ','))
                if (!item.empty()) take(std::string(item));
    };
    return table.add({name, ValueType::kNumbers, "LIST", help, store, std::move(print)}).as_list();
}

void add_character_settings(SettingTable &table, FontSettings &settings) {
    table.start_group("Characters (they add up; default: printable ASCII)");
    CharacterRequest &request = settings.characters;
    Setting &texts = table.add_texts("chars", request.texts, "Those in this text");
    texts.store = [store = texts.store](const Values &values) {
        if (!std::ranges::all_of(values, is_utf8)) throw UsageError("the text is not UTF-8");
        store(values);
    };
    table.add_paths("chars-from", settings.text_files, "Those in this text file");
    const auto take_range = [&request](const std::string &text) {
        const std::optional<CodeRange> range = parse_range(text);
        if (!range)
            throw UsageError("\"{}\" is not a range such as U+0400-04FF or, in decimal, 32-126", text);
        request.ranges.push_back(*range);
    };
    add_comma_list(table, "range", "Code points, such as U+0400-04FF,32-126", take_range, [&request] {
        std::string text;
        for (const CodeRange range : request.ranges)
            text +=
                fmt::format("{}{}-{}", text.empty() ? "" : ",", uint32_t(range.first), uint32_t(range.last));
        return text;
    });
    table.add_switch("all", request.all, "All that the font and its fallbacks have");
    table.add_switch("missing-glyph", request.missing_glyph,
                     "The font's picture for a character that it lacks");
}

hb_variation_t parse_axis(std::string_view text) {
    hb_variation_t axis{};
    if (hb_variation_from_string(text.data(), int(text.size()), &axis) == 0)
        throw UsageError("\"{}\" is not a setting such as wght=700", text);
    return axis;
}

void add_face_settings(SettingTable &table, FaceChoice &face) {
    table.add({"face", ValueType::kText, "FACE",
               "Of a collection: its number from 0, or its name. Of a variable font: a style such as Bold",
               [&face](const Values &values) { face.face = values[0]; }, [&face] { return face.face; }});
    const auto take_axis = [&face](const std::string &text) { face.axes.push_back(parse_axis(text)); };
    add_comma_list(table, "axis", "Of a variable font, such as wght=700,wdth=75", take_axis, [&face] {
        std::string text;
        for (hb_variation_t axis : face.axes) {
            std::array<char, 128> word{};
            hb_variation_to_string(&axis, word.data(), word.size());
            text.append(text.empty() ? "" : ",") += word.data();
        }
        return text;
    });
}

void add_size_setting(SettingTable &table, std::vector<int32_t> &sizes) {
    const auto store = [&sizes](const Values &values) {
        const std::optional<std::vector<int32_t>> given = parse_numbers(values[0], 1, kMaxPx);
        if (!given || given->empty() || given->size() > kMaxSizes)
            throw UsageError("\"{}\" is not a whole number from 1 to {}, or a list of up to {}", values[0],
                             kMaxPx, kMaxSizes);
        sizes = *given;
        std::ranges::sort(sizes);
        sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    };
    table
        .add({"px", ValueType::kNumbers, "N", "Pixels per em. Several, such as 16,24, share the pages", store,
              [&sizes] { return fmt::format("{}", fmt::join(sizes, ",")); }})
        .required();
}

void add_further_font_settings(SettingTable &table, FontSettings &settings) {
    table.start_group("More fonts");
    table.add_paths("fallback", settings.fallbacks, "For the characters that the fonts before it lack")
        .shown_as("FONT");
    table
        .add_texts("fallback-face", settings.fallback_faces,
                   "Of a fallback that is a collection: its number or name")
        .shown_as("FACE");
    table.add_paths("also-font", settings.more_fonts, "A further font on the same pages").shown_as("FONT");
    Setting &faces = table
                         .add_texts("also-face", settings.more_faces,
                                    "A further face of the same file, or its axes, such as wght=700")
                         .shown_as("FACE");
    faces.store = [store = faces.store](const Values &values) {
        for (const std::string &value : values) (void)parse_further_face(value, {});
        store(values);
    };
}

void add_effect_colour(SettingTable &table, const char *name, Pixel &colour) {
    table
        .add({name, ValueType::kText, "COLOUR", "black, white, or such as 1a2b3c",
              [&colour](const Values &values) { colour = parse_colour(values[0]); },
              [&colour] { return print_colour(colour); }})
        .by_default("black");
}

void add_effect_settings(SettingTable &table, Effects &effects) {
    table.start_group("Outline and shadow");
    table.add_number("outline", effects.outline, 0.0, double{kMaxEffectReach},
                     "Draw an outline of this many pixels around each glyph");
    add_effect_colour(table, "outline-color", effects.outline_colour);
    std::array<int32_t, 2> &shadow = effects.shadow;
    const auto store = [&shadow](const Values &values) {
        const std::optional<std::vector<int32_t>> given =
            parse_numbers(values[0], -kMaxEffectReach, kMaxEffectReach);
        if (!given || given->size() != 2)
            throw UsageError("\"{0}\" is not two whole numbers from -{1} to {1}, such as 2,2", values[0],
                             kMaxEffectReach);
        std::ranges::copy(*given, shadow.begin());
    };
    table.add({"shadow", ValueType::kNumbers, "X,Y", "Draw a shadow, this many pixels to the right and down",
               store, [&shadow] { return fmt::format("{},{}", shadow[0], shadow[1]); }});
    table.add_number("shadow-blur", effects.shadow_blur, 0, kMaxEffectReach,
                     "Spread the shadow by this many pixels; alone, it gives a glow");
    add_effect_colour(table, "shadow-color", effects.shadow_colour);
    table.add_number("shadow-opacity", effects.shadow_opacity, 1, 100, "In percent");
}

void add_glyph_settings(SettingTable &table, FontSettings &settings) {
    table.start_group("Glyphs");
    add_size_setting(table, settings.sizes);
    add_face_settings(table, settings.face);
    table.add_switch("coverage", settings.coverage, "Antialiased (the default for BMFont)")
        .excludes({"mono", "sdf", "sdf-range"});
    table.add_switch("mono", settings.mono, "Each pixel is on or off").excludes({"sdf", "sdf-range"});
    table.add_switch("sdf", settings.sdf, "Signed distances (the default for msdf-json)");
    table.add_switch("msdf", settings.msdf, "Distances in three channels, which keep corners sharp")
        .excludes({"coverage", "mono", "sdf", "mtsdf"});
    table.add_switch("mtsdf", settings.mtsdf, "The same, with the true distance in alpha")
        .excludes({"coverage", "mono", "sdf"});
    table
        .add_number("sdf-range", settings.distance_range, 1, kMaxDistanceRange,
                    "Pixels from level 0 to 255; alone, it implies --sdf")
        .by_default(std::to_string(kUsualDistanceRange));
    table.add_choice(
        "hinting", {"none", "light", "full"}, [&settings](size_t i) { settings.hinting = Hinting(i); },
        [&settings] { return settings.hinting ? size_t(*settings.hinting) : SIZE_MAX; },
        "Fit outlines to pixels (default full; none for distances and msdf-json)");
    table.add_switch("color", settings.colour, "Draw the colours of a font that has them, such as emoji")
        .excludes({"mono", "sdf", "msdf", "mtsdf", "sdf-range"});
    table.add_switch("kerning", settings.kerning, "Write the kerning pairs");
}

} // namespace

// Hinting fits glyphs to pixels, which only helps those that are drawn at their own size.
GlyphStyle FontSettings::style(int32_t px) const {
    const bool is_msdf = format->family == Family::kMsdf;
    const bool is_distance = sdf || msdf || mtsdf || distance_range > 0 || (is_msdf && !coverage && !mono);
    const Rendering rendering = msdf          ? Rendering::kMsdf
                                : mtsdf       ? Rendering::kMtsdf
                                : is_distance ? Rendering::kDistance
                                : mono        ? Rendering::kMono
                                              : Rendering::kCoverage;
    return {px,
            rendering,
            hinting.value_or(is_distance || is_msdf ? Hinting::kNone : Hinting::kFull),
            distance_range > 0 ? distance_range : kUsualDistanceRange,
            is_msdf ? 1 : 0,
            colour,
            effects};
}

bool FontSettings::allows_colour() const { return format->family == Family::kBmFont && !style(1).is_field(); }

void FontSettings::check() const {
    if (allows_colour() || !(colour || effects.has_any())) return;
    const char *flag = colour ? "--color" : effects.outline > 0 ? "--outline" : "--shadow";
    if (format->family == Family::kMsdf)
        throw UsageError("{} needs colours, which --format {} does not have", flag, format->name);
    throw UsageError("{} cannot be drawn into a distance field; a shader draws it, within --sdf-range", flag);
}

FaceChoice parse_further_face(const std::string &text, const FaceChoice &first) {
    if (text.empty()) throw UsageError("it must be a face's number or name, or axes such as wght=700");
    if (text.find('=') == std::string::npos) return {text, {}};
    FaceChoice choice = first;
    for (const std::string_view item : split(text, ',')) {
        const hb_variation_t axis = parse_axis(item);
        std::erase_if(choice.axes, [&](hb_variation_t other) { return other.tag == axis.tag; });
        choice.axes.push_back(axis);
    }
    return choice;
}

void add_font_settings(SettingTable &table, FontSettings &settings) {
    table.add_path("input", settings.font, "A TrueType or OpenType file, a collection, or WOFF")
        .as_argument("FONT")
        .required();
    Values formats;
    for (const FontFormat &format : kFontFormats) formats.emplace_back(format.name);
    table.add_choice(
        "format", formats, [&settings](size_t i) { settings.format = &kFontFormats[i]; },
        [&settings] { return size_t(settings.format - kFontFormats.data()); }, "Of the data file");
    add_character_settings(table, settings);
    add_glyph_settings(table, settings);
    add_effect_settings(table, settings.effects);
    add_further_font_settings(table, settings);
    add_pack_settings(table, settings.packing);
    table.at("rotate").help = "Ignored, since no font format can rotate glyphs";
}

} // namespace snug::tool::font
