#include "sheet/sheet.h"

#include "sheet/cells.h"
#include "sheet/depfile.h"
#include "sheet/formats/format.h"
#include "sheet/obey.h"
#include "sheet/report/report.h"
#include "sheet/stamp.h"
#include "sheet/variant.h"
#include "support/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace snug::tool {
namespace {

OutputNames names_for(const SheetJob &job) { return {job.output, job.format->data, job.image_type}; }

// The only scale has no suffix, unless it was asked for by number.
std::string variant_suffix(const SheetJob &asked, const SheetJob &job, double scale) {
    return scale == 1 || (asked.scales.empty() && job.scales.size() == 1) ? "" : fmt::format("@{}x", scale);
}

std::vector<fs::path> input_files(const SheetJob &job, const Sources &sources) {
    std::vector<fs::path> paths(sources.files.size());
    std::ranges::transform(sources.files, paths.begin(), &Source::path);
    if (!job.project_file.empty()) paths.push_back(job.project_file);
    return paths;
}

void add_atlas_files(Atlas atlas, const SheetJob &job, const fs::path &folder,
                     std::vector<OutputFile> &files) {
    std::vector<OutputFile> data = job.format->write(atlas);
    for (AtlasPage &page : atlas.pages) files.push_back({folder / page.image_name, std::move(page.image)});
    for (OutputFile &file : data) files.push_back({folder / file.path, std::move(file.bytes)});
}

std::vector<fs::path> find_leftovers(std::span<const EarlierPage> earlier,
                                     std::span<const OutputFile> files) {
    const std::vector<fs::path> written = paths_of(files);
    const std::set<fs::path> kept(written.begin(), written.end());
    std::set<fs::path> searched;
    std::vector<fs::path> leftovers;
    for (const EarlierPage &page : earlier)
        for (const Format *format : kFormats) // the earlier build's may be another
            if (format->find_sprite_files && page.data.extension() == format->data.ending &&
                searched.insert(page.data).second)
                std::ranges::copy_if(format->find_sprite_files(page.data), std::back_inserter(leftovers),
                                     [&](const fs::path &path) { return !kept.contains(path); });
    std::ranges::copy(leftover_files(earlier, files), std::back_inserter(leftovers));
    return leftovers;
}

// A build tool that is given another target cannot know the outputs, so a deleted one must trigger it too.
OutputFile make_depfile(const SheetJob &job, const Sources &sources, const std::vector<fs::path> &outputs,
                        Notices &notices) {
    std::vector<fs::path> needed = input_files(job, sources);
    std::ranges::copy(sources.folders, std::back_inserter(needed));
    if (job.depfile_target.empty()) return {job.depfile, print_depfile(outputs.front(), needed, notices)};
    std::ranges::copy(outputs, std::back_inserter(needed));
    return {job.depfile, print_depfile(job.depfile_target, needed, notices)};
}

void drop_unchanged(std::vector<OutputFile> &files) {
    std::erase_if(files, [](const OutputFile &file) { return read_if_present(file.path) == file.bytes; });
}

void drop_repeats(Notices &notices) {
    std::set<std::string> seen;
    std::erase_if(notices, [&](const std::string &notice) { return !seen.insert(notice).second; });
}

} // namespace

fs::path atlas_path(const SheetJob &job) {
    const OutputNames names = names_for(job);
    return names.folder() / names.name();
}

void refuse_contradictions(const SheetJob &job) {
    (void)names_for(job);
    (void)Cells(job);
    if (job.depfile.empty() && !job.depfile_target.empty())
        throw UsageError("--depfile-target needs --depfile");
}

SheetResult build_sheet(const SheetJob &asked, SheetMode mode, const Workers &workers) {
    SheetResult result;
    const SheetJob job = obey_format(asked, result.notices);
    const OutputNames names = names_for(job);
    const std::vector<EarlierPage> earlier = names.find_earlier_pages();
    const Sources sources = find_sources(job, names, earlier, job.incremental);
    const std::optional<Stamp> stamp =
        job.incremental ? std::optional(Stamp(job, names, sources)) : std::nullopt;
    if (stamp && stamp->is_current(earlier)) return {};
    std::ranges::copy(sources.notices, std::back_inserter(result.notices));

    // A full build renews a state file that it finds, so that later incremental builds start from its layout.
    const bool keeps_state = job.incremental || fs::exists(state_path(names));
    const State before = job.incremental ? read_state(state_path(names), result.notices) : State();
    State after;
    Update update;
    std::string report;
    for (const double scale : job.scales) {
        const OutputNames own = names.with_variant(variant_suffix(asked, job, scale));
        Variant variant = build_variant({job, own, scale, sources, keeps_state ? &before : nullptr, earlier},
                                        result.notices, workers);
        result.summaries.push_back((job.scales.size() > 1 ? fmt::format("@{}x: ", scale) : "") +
                                   variant.summary);
        after[own.variant()] = std::move(variant.layout);
        if (!job.report.empty() && report.empty()) report = print_report(variant.atlas, job.format->turn);
        add_atlas_files(std::move(variant.atlas), job, names.folder(), update.files);
    }
    drop_repeats(result.notices);
    update.leftovers = find_leftovers(earlier, update.files);
    if (!report.empty()) update.files.push_back({job.report, std::move(report)});

    if (mode == SheetMode::kCheck) {
        drop_unchanged(update.files);
        result.changed = paths_of(update.files);
        std::ranges::copy(update.leftovers, std::back_inserter(result.changed));
        return result;
    }
    if (!job.depfile.empty())
        update.files.push_back(make_depfile(job, sources, paths_of(update.files), result.notices));
    if (keeps_state) update.files.push_back({state_path(names), print_state(after)});
    const std::vector<fs::path> outputs = paths_of(update.files);
    if (job.incremental) drop_unchanged(update.files);
    apply_update(update, names, input_files(job, sources));
    note_removals(update, result.notices);
    if (stamp) stamp->write(outputs);
    result.changed = paths_of(update.files);
    return result;
}

uint64_t hash_of_inputs(const SheetJob &job) {
    const OutputNames names = names_for(job);
    return Stamp(job, names, find_sources(job, names, names.find_earlier_pages(), true)).inputs_hash();
}

} // namespace snug::tool
