#include "pipelines/sheet/template/user_template.h"

#include "pipelines/sheet/template/render.h"
#include "support/error.h"
#include "support/text.h"

#include <map>

namespace snug::tool {
namespace {

Exporter exporter_for(const TemplateProgram &program, std::string_view extension, const UserTemplate &owner) {
    const auto uses = [&](Feature feature) { return program.features.contains(feature); };
    const Turn turn = program.turns_counterclockwise ? Turn::kCounterClockwise : Turn::kClockwise;
    return {.name = program.name,
            .data = {extension, program.is_per_page, template_type(extension).seal},
            .write = nullptr,
            .turn = uses(Feature::kRotation) ? turn : Turn::kNone,
            .trims = uses(Feature::kTrim),
            .has_several_pages = program.is_per_page || uses(Feature::kPages),
            .has_pivots = uses(Feature::kPivots),
            .has_nine_slices = uses(Feature::kNineSlices),
            .has_animations = uses(Feature::kAnimations),
            .has_durations = uses(Feature::kDurations),
            .keeps_animations_on_one_page = program.is_per_page && uses(Feature::kAnimations),
            .needs_tiles = uses(Feature::kTiles),
            .user_template = &owner};
}

void refuse_equal_ids(const Atlas &atlas, const std::string &template_name) {
    std::vector<std::string> faults;
    std::map<std::string, std::string_view> owners;
    const auto claim = [&](const std::string &id, std::string_view name) {
        if (const auto [owner, is_new] = owners.emplace(id, name); !is_new)
            faults.push_back(fmt::format("{}: {} and {} would both have the id {}; rename one", template_name,
                                         printable(owner->second), printable(name), id));
    };
    for (const AtlasPage &page : atlas.pages)
        for (const Frame &frame : page.frames) claim(template_id(frame), frame.sprite_name);
    owners.clear();
    for (const AtlasAnimation &animation : atlas.animations)
        claim(template_id(animation.name), animation.name);
    throw_if_any(faults);
}

// For files that have no room for a seal. It lists them as it does the pages, each with a hash of its text.
DataText seal_file_for(const Atlas &atlas, const std::vector<DataText> &files) {
    DataText seal = for_all_pages(
        atlas, "# Keep this file with the atlas. It tells snugpack which files it may replace.\n")[0];
    seal.name = atlas.name + atlas.variant + std::string(kSealFileExtension);
    for (const DataText &file : files) seal.pages.push_back({file.name, hash_of_sealed_text(file.text)});
    return seal;
}

} // namespace

UserTemplate::UserTemplate(const std::string &name, std::string_view bytes)
    : extension_(template_extension(name)),
      program_(compile_template(name, bytes, template_type(extension_).escaping)),
      exporter_(exporter_for(program_, extension_, *this)) {}

std::vector<DataText> UserTemplate::write(const Atlas &atlas) const {
    if (program_.features.contains(Feature::kIds)) refuse_equal_ids(atlas, program_.name);
    std::vector<std::string> texts = render_template(program_, atlas);
    // The seal takes a line of its own.
    for (std::string &text : texts)
        if (exporter_.data.seal && !text.ends_with('\n')) text += '\n';
    size_t next = 0;
    const auto take_text = [&](const AtlasPage & /*page*/) { return std::move(texts[next++]); };
    std::vector<DataText> files =
        program_.is_per_page ? for_each_page(atlas, take_text) : for_all_pages(atlas, std::move(texts[0]));
    if (!exporter_.data.seal) files.push_back(seal_file_for(atlas, files));
    return files;
}

} // namespace snug::tool
