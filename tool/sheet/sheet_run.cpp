#include "sheet/sheet_run.h"

#include "pages/earlier_build.h"
#include "sheet/depfile.h"
#include "sheet/obey.h"
#include "sheet/report/report.h"
#include "sheet/state.h"

#include <algorithm>

namespace snug::tool {
namespace {

std::vector<fs::path> paths_of(std::span<const OutputFile> files) {
    std::vector<fs::path> paths(files.size());
    std::ranges::transform(files, paths.begin(), &OutputFile::path);
    return paths;
}

} // namespace

SheetRun::SheetRun(const SheetJob &job, bool force, fs::file_time_type start)
    : job_(obey_format(job, notices_)), atlas_(names_for(job_).atlas()), force_(force), start_(start) {}

void SheetRun::build(Deadline deadline, const Workers &workers) {
    sources_ = find_sources(job_, atlas_, job_.incremental);
    if (job_.incremental) stamp_.emplace(job_, atlas_, sources_);
    if (std::optional<Notices> repeated = stamp_ ? stamp_->notices_if_current() : std::nullopt) {
        notices_ = std::move(*repeated);
        return;
    }
    notices_.add_all(sources_.notices);
    built_ = build_sheet(job_, sources_, deadline, notices_, workers);
    if (!job_.depfile.empty()) add_depfile();
}

void SheetRun::add_depfile() {
    rule_.emplace(job_, input_files(), sources_.folders, paths_of(built_.files));
    built_.files.push_back({job_.depfile, print_depfile(rule_->target(), rule_->prerequisites(), notices_)});
    // The build tool must see its target renewed after every run, so none may be cut short.
    if (rule_->targets_an_output()) stamp_.reset();
}

std::vector<fs::path> SheetRun::input_files() const {
    std::vector<fs::path> paths(sources_.files.size());
    std::ranges::transform(sources_.files, paths.begin(), &Source::path);
    if (!job_.project_file.empty()) paths.push_back(job_.project_file);
    return paths;
}

void SheetRun::add_inputs_to(Inputs &inputs) const {
    for (fs::path &path : input_files()) inputs.add(std::move(path));
}

EarlierRun SheetRun::survey() const {
    EarlierRun earlier =
        EarlierBuild(atlas_, std::bind_front(&Sources::has_sprite, &sources_)).as_earlier_run();
    earlier.wrote = [this, wrote_in_atlas = earlier.wrote](const fs::path &path) {
        if (path == job_.report) return known_by_text(is_report).wrote(path);
        if (path == job_.depfile) return known_by_text(is_own_depfile).wrote(path);
        // No other program uses its ending, and even a damaged one must not stop a build.
        return path == state_path(atlas_) || wrote_in_atlas(path);
    };
    return earlier;
}

std::vector<std::string> SheetRun::find_refusals(Inputs &inputs, std::set<fs::path> &others) const {
    if (!has_files()) return {};
    return tool::find_refusals(built_.files, Ownership(survey(), {inputs, force_}), others);
}

std::vector<fs::path> SheetRun::find_stale_files(Inputs &inputs) const {
    if (!has_files()) return {};
    std::vector<fs::path> stale;
    std::set<fs::path> outputs;
    for (const OutputFile &file : built_.files) {
        outputs.insert(final_path(file.path));
        if (file.path != job_.depfile && !is_up_to_date(file)) stale.push_back(file.path);
    }
    std::ranges::copy(Ownership(survey(), {inputs}).leftovers(outputs).to_remove, std::back_inserter(stale));
    return stale;
}

std::vector<fs::path> SheetRun::write(Inputs &inputs) {
    if (!has_files()) return {};
    const std::vector<OutputFile> files = std::exchange(built_.files, {});
    const OutputRules rules{inputs, force_, job_.incremental || rule_,
                            rule_ ? rule_->date_for_outputs(start_) : std::nullopt};
    Changes changes;
    const auto write_all = [&] {
        OutputSet set(
            atlas_.path(), [this] { return survey(); }, rules);
        for (const OutputFile &file : files) set.add(file);
        changes = set.commit();
        changes.add_notices(notices_);
        if (stamp_) stamp_->write(paths_of(files), notices_);
    };
    rule_ ? rule_->satisfy(write_all) : write_all();
    return std::move(changes.written);
}

uint64_t hash_of_inputs(const SheetJob &job) {
    const AtlasName atlas = names_for(job).atlas();
    return Stamp(job, atlas, find_sources(job, atlas, true)).inputs_hash();
}

} // namespace snug::tool
