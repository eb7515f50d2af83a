#include "pipelines/font/settings.h"

#include "support/error.h"
#include "support/text.h"

namespace snug::tool::font {
namespace {

constexpr int32_t kMaxPx = 4096;
constexpr int32_t kUsualDistanceRange = 4;
constexpr int32_t kMaxDistanceRange = 256;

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
    table.add_switch("all", request.all, "All that the font has");
}

void add_face_settings(SettingTable &table, FaceChoice &face) {
    table.add({"face", ValueType::kText, "FACE", "Of a collection: its number from 0, or its name",
               [&face](const Values &values) { face.face = values[0]; }, [&face] { return face.face; }});
    const auto take_axis = [&face](const std::string &text) {
        if (hb_variation_from_string(text.c_str(), -1, &face.axes.emplace_back()) == 0)
            throw UsageError("\"{}\" is not a setting such as wght=700", text);
    };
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

void add_glyph_settings(SettingTable &table, FontSettings &settings) {
    table.start_group("Glyphs");
    table.add_number("px", settings.px, 1, kMaxPx, "Pixels per em").required();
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
    table.add_switch("kerning", settings.kerning, "Write the kerning pairs");
}

} // namespace

// Hinting fits glyphs to pixels, which only helps those that are drawn at their own size.
GlyphStyle FontSettings::style() const {
    const bool is_msdf = format->family == Family::kMsdf;
    const bool is_distance = sdf || msdf || mtsdf || distance_range > 0 || (is_msdf && !coverage && !mono);
    const Rendering rendering = msdf          ? Rendering::kMsdf
                                : mtsdf       ? Rendering::kMtsdf
                                : is_distance ? Rendering::kDistance
                                : mono        ? Rendering::kMono
                                              : Rendering::kCoverage;
    return {px, rendering, hinting.value_or(is_distance || is_msdf ? Hinting::kNone : Hinting::kFull),
            distance_range > 0 ? distance_range : kUsualDistanceRange, is_msdf ? 1 : 0};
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
    add_pack_settings(table, settings.packing);
    table.at("rotate").help = "Ignored, since no font format can rotate glyphs";
}

} // namespace snug::tool::font
