#include "builder/jobs/sheet_job.h"

#include "imaging/importers.h"
#include "pipelines/sheet/sheet.h"
#include "support/hash.h"

namespace snug::tool {

void SheetJob::add_own_settings(SettingTable &table) {
    table.add_paths("inputs", inputs, importer_titles("and") + " files, and folders to search for them")
        .as_argument("PATH")
        .required();
    add_sheet_settings(table, sheet);
}

AtlasName SheetJob::own_atlas() const { return atlas_name_for(output, sheet); }

InputState SheetJob::find_own_inputs(bool with_statuses) {
    found_ = find_sprites(inputs, sheet, atlas(), with_statuses);
    Hash hash;
    hash.add(hash_of_lists(sheet)).add(found_.statuses.hash);
    for (const std::string &fault : found_.faults) hash.add(fault);
    for (const Notice &notice : found_.notices) hash.add(notice.text);
    return {hash.value(), found_.statuses.is_fresh};
}

BuiltAtlas SheetJob::build(std::string_view cache, const Context &context) {
    Sheet made = make_sheet({output, found_.sources, disk(), disk(), incremental, cache, found_.faults},
                            sheet, context);
    std::ranges::sort(made.passed_over);
    std::erase_if(found_.sources, [&](const SpriteSource &source) {
        return std::ranges::binary_search(made.passed_over, source.path);
    });
    made.notices.add_all(std::exchange(made.notices, found_.notices));
    return std::move(static_cast<BuiltAtlas &>(made));
}

std::vector<fs::path> SheetJob::input_files() const {
    std::vector<fs::path> paths(found_.sources.size());
    std::ranges::transform(found_.sources, paths.begin(), &SpriteSource::path);
    return paths;
}

} // namespace snug::tool
