#include "builder/jobs/sheet_job.h"

#include "imaging/importers.h"
#include "pipelines/sheet/sheet.h"
#include "support/hash.h"

namespace snug::tool {

void SheetJob::add_own_settings(SettingTable &table) {
    table
        .add_paths("inputs", inputs,
                   importer_titles("and", Artwork::kTaken) + " files, and folders to search for them")
        .as_argument("PATH")
        .required();
    add_sheet_settings(table, sheet);
}

AtlasName SheetJob::own_atlas() const { return atlas_name_for(output, sheet); }

InputState SheetJob::find_own_inputs(bool with_statuses) {
    found_ = find_sprites(inputs, sheet, atlas());
    std::vector<FileStatus> statuses(with_statuses ? found_.sources.size() : 0);
    Context{packing().threads}.run("looking", statuses.size(),
                                   [&](size_t i) { statuses[i] = status_of(found_.sources[i].path); });
    Hash hash;
    hash.add(hash_of_lists(sheet));
    bool is_fresh = false;
    identities_.clear();
    for (size_t i = 0; i < statuses.size(); ++i) {
        SpriteSource &source = found_.sources[i];
        hash.add(source.path).add(source.name).add(source.may_be_page).add(statuses[i].hash);
        source.revision = statuses[i].is_fresh ? 0 : statuses[i].hash;
        is_fresh |= statuses[i].is_fresh;
        identities_.push_back(statuses[i].identity);
    }
    for (const std::string &fault : found_.faults) hash.add(fault);
    for (const Notice &notice : found_.notices) hash.add(notice.text);
    return {hash.value(), is_fresh};
}

BuiltAtlas SheetJob::build(std::string_view cache, const Context &context) {
    Sheet made = make_sheet({output, found_.sources, disk(), disk(), incremental, cache, found_.faults},
                            sheet, context);
    std::ranges::sort(made.passed_over);
    if (!made.passed_over.empty()) identities_.clear();
    std::erase_if(found_.sources, [&](const SpriteSource &source) {
        return std::ranges::binary_search(made.passed_over, source.path);
    });
    made.notices.add_all(std::exchange(made.notices, found_.notices));
    return std::move(static_cast<BuiltAtlas &>(made));
}

std::vector<Path> SheetJob::input_files() const {
    std::vector<Path> paths(found_.sources.size());
    std::ranges::transform(found_.sources, paths.begin(), &SpriteSource::path);
    return paths;
}

void SheetJob::add_inputs_to(Inputs &all) const {
    identities_.empty() ? Job::add_inputs_to(all) : all.add_identities(identities_);
}

} // namespace snug::tool
