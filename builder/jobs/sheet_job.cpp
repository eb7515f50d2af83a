#include "builder/jobs/sheet_job.h"

#include "imaging/importers.h"
#include "pipelines/sheet/sheet.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

// The pipeline has a lower limit. This one only keeps a vast file from being read.
constexpr size_t kMaxTemplateRead = size_t{1} << 20;

// The way to the atlas from the nearest folder above it that has the engine's project file.
std::string find_folder_in_project(const AtlasName &atlas, const Exporter &format, Notices &notices) {
    if (format.project_file.empty()) return {};
    const std::string whole = folder_of((resolved_path(atlas.folder) / atlas.name).string());
    for (std::string root = whole; !root.empty(); root = folder_of(root.substr(0, root.size() - 1)))
        if (look_at(root + std::string(format.project_file)).type == FileType::kFile)
            return whole.substr(root.size());
    notices.remark(
        fmt::format("no folder above {} has a {}, so its files are taken to lie at the game's root",
                    atlas.path(), format.project_file),
        {}, "build it into the game's folder");
    return {};
}

} // namespace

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
    folder_in_project_ = find_folder_in_project(atlas(), *sheet.format, found_.notices);
    std::vector<FileStatus> statuses(with_statuses ? found_.sources.size() : 0);
    Context{packing().threads}.run("looking", statuses.size(),
                                   [&](size_t i) { statuses[i] = status_of(found_.sources[i].path); });
    InputState state;
    state.hash.add(hash_of_lists(sheet)).add(folder_in_project_);
    identities_.clear();
    for (size_t i = 0; i < statuses.size(); ++i) {
        SpriteSource &source = found_.sources[i];
        state.hash.add(source.path).add(source.name).add(source.may_be_page);
        state.add(statuses[i]);
        source.revision = statuses[i].is_fresh ? 0 : statuses[i].hash;
        identities_.push_back(statuses[i].identity);
    }
    if (with_statuses && !sheet.template_file.empty()) {
        const FileStatus status = status_of(sheet.template_file);
        state.add(status);
        identities_.push_back(status.identity);
    }
    for (const std::string &fault : found_.faults) state.hash.add(fault);
    for (const Notice &notice : found_.notices) state.hash.add(notice.text);
    return state;
}

BuiltAtlas SheetJob::build(std::string_view cache, const Context &context) {
    SheetInput input{output, found_.sources, disk(), disk(), incremental, cache, found_.faults};
    if (!sheet.template_file.empty())
        input.template_bytes = disk().read(sheet.template_file, kMaxTemplateRead);
    input.folder_in_project = folder_in_project_;
    Sheet made = make_sheet(input, sheet, context);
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
    if (!sheet.template_file.empty()) paths.emplace_back(sheet.template_file);
    return paths;
}

void SheetJob::add_inputs_to(Inputs &all) const {
    identities_.empty() ? Job::add_inputs_to(all) : all.add_identities(identities_);
}

} // namespace snug::tool
