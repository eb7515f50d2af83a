#include "pipelines/sheet/sheet.h"

#include "hosts/npm/pipelines/exchange.h"
#include "pipelines/sheet/artwork.h"
#include "pipelines/sheet/named_sources.h"
#include "support/error.h"

namespace snug::npm {
namespace {

tool::SheetSettings sheet_settings_of(const Json &request) {
    tool::SheetSettings settings;
    tool::SettingTable table;
    add_sheet_settings(table, settings);
    apply(request.at("settings"), table);
    for (const Json &rule : request.at("rules")) {
        tool::SpriteSettings tried;
        tool::SettingTable of_rule = sprite_settings(tried);
        apply(rule.at("settings"), of_rule);
        settings.rules.push_back({rule.at("patterns"), rule.at("settings")});
    }
    for (const Json &listed : request.at("animations")) {
        tool::ListedAnimation &animation = settings.animations.emplace_back();
        animation.place = "animation " + std::to_string(settings.animations.size());
        tool::SettingTable of_animation = animation_settings(animation);
        apply(listed, of_animation);
        tool::throw_if_any({spread_durations(animation)});
    }
    return settings;
}

Json describe_frame(const tool::Frame &frame) {
    Json json{{"name", frame.name},
              {"sprite", frame.sprite_name},
              {"x", frame.x},
              {"y", frame.y},
              {"rotated", frame.rotated},
              {"source", {{"w", frame.source_size.w}, {"h", frame.source_size.h}}},
              {"kept", as_json(frame.kept)}};
    if (frame.pivot) json["pivot"] = {{"x", frame.pivot->x}, {"y", frame.pivot->y}};
    if (frame.nine_slice) {
        const auto [left, top, right, bottom] = frame.nine_slice->borders;
        json["nineSlice"] = {{"left", left}, {"top", top}, {"right", right}, {"bottom", bottom}};
    }
    return json;
}

Json describe_animation(const tool::AtlasAnimation &animation) {
    Json frames = Json::array();
    for (const auto [page, frame] : animation.frames)
        frames.push_back(
            {{"page", page}, {"frame", frame}, {"duration", animation.duration_of(frames.size())}});
    return {{"name", animation.name}, {"frames", std::move(frames)}, {"plays", animation.timing.plays}};
}

// Its pages are those of `sheet` from `next_page` on.
Json describe_atlas(const tool::Atlas &atlas, tool::Turn turn, const tool::Sheet &sheet, size_t &next_page) {
    Json pages = Json::array(), animations = Json::array();
    for (const tool::AtlasPage &page : atlas.pages) {
        if (!page.preview.empty()) ScriptSink().add({sheet.pages[next_page].name + ".preview", page.preview});
        Json frames = Json::array();
        std::ranges::transform(page.frames, std::back_inserter(frames), describe_frame);
        pages.push_back({{"name", sheet.pages[next_page++].name},
                         {"w", page.size.w},
                         {"h", page.size.h},
                         {"frames", std::move(frames)}});
    }
    for (const tool::AtlasAnimation &animation : atlas.animations)
        animations.push_back(describe_animation(animation));
    return {{"scale", atlas.scale},
            {"turn", std::array{"none", "clockwise", "counterclockwise"}[size_t(turn)]},
            {"waste", atlas.waste},
            {"pages", std::move(pages)},
            {"animations", std::move(animations)}};
}

} // namespace

Json make_sheet(const Json &request) {
    const tool::SheetSettings settings = sheet_settings_of(request);
    tool::NamedSources named(settings);
    // A template comes after the images.
    const bool has_template = !settings.template_file.empty();
    const size_t image_count = request.at("sources").size() - (has_template ? 1 : 0);
    for (size_t number = 0; number < image_count; ++number) {
        const Json &given = request.at("sources").at(number);
        tool::SpriteSource *source = named.add(given.at("name"), fetcher_of(number));
        if (!source || !given.contains("folder")) continue;
        source->root = given.at("folder").get<std::string>() + "/";
        source->may_be_page = true;
    }
    tool::Notices notices;
    std::vector<tool::SpriteSource> sources = named.take_all(notices);
    if (const std::string why = drop_unwanted_artwork(sources, named.reader(), notices); sources.empty())
        tool::throw_if_any({why});
    const tool::MemoryReader nothing_earlier;
    tool::SheetInput input{request.at("name"), sources, named.reader(), nothing_earlier};
    input.skips_bad_sources = request.at("skipBad");
    input.wants_previews = request.at("previews");
    if (has_template) input.template_bytes = fetcher_of(image_count)();

    const tool::Sheet sheet = make_sheet(input, settings, context_with(settings.packing.options.time_limit));
    for (const tool::NamedBuffer &file : sheet.files) ScriptSink().add(file);
    notices.add_all(sheet.notices);
    Json atlases = Json::array();
    size_t next_page = 0;
    for (const tool::Atlas &atlas : sheet.atlases)
        atlases.push_back(describe_atlas(atlas, sheet.turn, sheet, next_page));
    return {{"notices", as_json(notices)}, {"summaries", sheet.summaries}, {"atlases", std::move(atlases)}};
}

} // namespace snug::npm
