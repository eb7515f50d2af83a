#include "builder/jobs/font_job.h"

#include "pipelines/font/font.h"

namespace snug::tool {

void FontJob::add_own_settings(SettingTable &table) { font::add_font_settings(table, settings_); }

AtlasName FontJob::own_atlas() const { return font::atlas_name_for(output, settings_); }

InputState FontJob::find_own_inputs(bool /*with_statuses*/) {
    InputState state;
    for (const Path &path : input_files()) state.add(status_of(path.string()));
    return state;
}

BuiltAtlas FontJob::build(std::string_view /*cache*/, const Context &context) {
    font::Font made = font::make_font(output, settings_, disk(), context);
    family_ = made.family;
    return std::move(static_cast<BuiltAtlas &>(made));
}

std::vector<Path> FontJob::input_files() const {
    std::vector<Path> paths{settings_.font};
    for (const Values *more : {&settings_.more_fonts, &settings_.fallbacks, &settings_.text_files})
        paths.insert(paths.end(), more->begin(), more->end());
    return paths;
}

} // namespace snug::tool
