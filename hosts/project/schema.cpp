#include "hosts/project/schema.h"

#include "builder/jobs/font_job.h"
#include "builder/jobs/project_collage.h"
#include "builder/jobs/sheet_job.h"
#include "hosts/project/project.h"

#include <nlohmann/json.hpp>

namespace snug::tool {
namespace {

using Schema = nlohmann::ordered_json;

Schema bound(double number) {
    constexpr double kMaxExact = 1e15;
    return number < kMaxExact && number == double(int64_t(number)) ? Schema(int64_t(number)) : Schema(number);
}

Schema one_or_many(const Schema &item) { return {{"anyOf", {item, {{"type", "array"}, {"items", item}}}}}; }

Schema value_schema(const Setting &setting) {
    switch (setting.type) {
    case ValueType::kSwitch: return {{"type", "boolean"}};
    case ValueType::kInteger:
    case ValueType::kNumber:
        return {{"type", setting.type == ValueType::kInteger ? "integer" : "number"},
                {"minimum", bound(setting.low)},
                {"maximum", bound(setting.high)}};
    case ValueType::kChoice: return {{"enum", setting.choices}};
    case ValueType::kSize: {
        const Schema side{{"type", "integer"}, {"minimum", 1}, {"maximum", SNUG_MAX_SIDE}};
        Schema schema{{"anyOf",
                       {side,
                        {{"type", "string"}, {"pattern", "^[0-9]+([xX][0-9]+)?$"}},
                        {{"type", "array"}, {"items", side}, {"minItems", 1}, {"maxItems", 2}}}}};
        // A size with choices is a paper's.
        if (!setting.choices.empty()) {
            schema["anyOf"].push_back({{"enum", setting.choices}});
            schema["anyOf"].push_back({{"type", "string"}, {"pattern", "^[0-9.]+([xX][0-9.]+)?(mm|cm|in)$"}});
        }
        return schema;
    }
    case ValueType::kNumbers: return one_or_many({{"type", Schema::array({"number", "string"})}});
    case ValueType::kText:
    case ValueType::kPath: break;
    }
    const Schema text{
        {"type", setting.type == ValueType::kPath ? Schema("string") : Schema::array({"string", "integer"})}};
    return setting.is_list ? one_or_many(text) : text;
}

Schema table_schema(const SettingTable &table, bool has_required) {
    Schema schema{{"type", "object"}, {"additionalProperties", false}};
    for (const Setting &setting : table.rows()) {
        Schema value = value_schema(setting);
        value["description"] = setting.whole_help();
        if (setting.type == ValueType::kSwitch) value["default"] = setting.has_negation;
        if (setting.type == ValueType::kChoice && !setting.print().empty())
            value["default"] = setting.print();
        schema["properties"][setting.name] = value;
        if (setting.has_negation)
            schema["properties"]["no-" + setting.name] = {{"type", "boolean"},
                                                          {"description", "The opposite of " + setting.name}};
        if (setting.is_required && has_required) schema["required"].push_back(setting.name);
    }
    return schema;
}

Schema tables_of(const char *definition, const char *description) {
    Schema schema = one_or_many({{"$ref", std::string("#/definitions/") + definition}});
    schema["description"] = description;
    return schema;
}

} // namespace

std::string project_schema() {
    SpriteSettings sprite;
    Values patterns;
    SettingTable rule = sprite_settings(sprite);
    rule.add_texts("match", patterns, "The images that these settings are for, such as 'walk_*'").required();
    ListedAnimation animation;
    // Even its inputs and output may come from [defaults].
    Schema atlas = table_schema(SheetJob().settings(), false);
    atlas["properties"]["sprites"] =
        tables_of("sprites", "Settings for some of the images; later tables win");
    atlas["properties"]["animation"] = tables_of("animation", "An animation, frame by frame");

    Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                  {"title", "snugpack.toml"},
                  {"type", "object"},
                  {"additionalProperties", false}};
    schema["properties"] = {
        {"version", {{"const", kProjectVersion}, {"description", "Of this file's format"}}},
        {"defaults", {{"$ref", "#/definitions/atlas"}}},
        {"atlas", tables_of("atlas", "A sprite sheet")},
        {"font", tables_of("font", "A font atlas")},
        {"collage", tables_of("collage", "Pages of photos")}};
    schema["definitions"] = {{"atlas", atlas},
                             {"sprites", table_schema(rule, true)},
                             {"animation", table_schema(animation_settings(animation), true)},
                             {"font", table_schema(FontJob().settings(), true)},
                             {"collage", table_schema(ProjectCollage().settings(), true)}};
    return schema.dump(2) + "\n";
}

} // namespace snug::tool
