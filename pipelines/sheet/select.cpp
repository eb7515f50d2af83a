#include "pipelines/sheet/select.h"

#include "pipelines/sheet/companions.h"

#include <fmt/format.h>

namespace snug::tool {

Selector::Selector(const SheetSettings &settings) : settings_(settings) {
    include_.add(settings.include, 0);
    exclude_.add(settings.exclude, 0);
    for (size_t i = 0; i < settings.rules.size(); ++i) rules_.add(settings.rules[i].patterns, i);
}

bool Selector::wants(const std::string &name) {
    const auto is_included = [&](const std::string &own) {
        return settings_.include.empty() || !include_.match(own).empty();
    };
    const bool is_chosen = is_included(name), is_excluded = !exclude_.match(name).empty();
    // A companion comes and goes with its sprite.
    if (const std::optional<CompanionName> companion = parse_companion_name(name, settings_.companions))
        return (is_included(companion->sprite) || is_chosen) && !is_excluded &&
               exclude_.match(companion->sprite).empty();
    return is_chosen && !is_excluded;
}

SpriteSource Selector::source_for(std::string path, std::string name) {
    const std::vector<size_t> rules = rules_.match(name);
    SpriteSource &alike = by_rules_[rules];
    if (!alike.settings) {
        const auto own = std::make_shared<SpriteSettings>(settings_.sprites);
        SettingTable table = sprite_settings(*own);
        own->rotate = settings_.packing.options.rotate;
        for (const size_t rule : rules)
            for (const auto &[key, values] : settings_.rules[rule].settings) table.set(key, values);
        alike = {{}, {}, own, table.hash()};
    }
    return {std::move(path), std::move(name), alike.settings, alike.settings_hash};
}

void Selector::note_idle_patterns(Notices &notices) const {
    for (const PatternSet *patterns : {&include_, &exclude_, &rules_})
        for (const std::string &pattern : patterns->idle_patterns())
            notices.remark(fmt::format("the pattern \"{}\" matches no image", pattern));
}

} // namespace snug::tool
