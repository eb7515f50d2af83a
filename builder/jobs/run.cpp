#include "builder/jobs/run.h"

#include "builder/jobs/depfile.h"
#include "pipelines/sheet/report/report.h"
#include "pipelines/sheet/state.h"

namespace snug::tool {

void Run::build(const Context &context) {
    const InputState inputs = job_.find_inputs(job_.incremental);
    if (job_.incremental) stamp_.emplace(atlas_, inputs);
    if (std::optional<Outcome> repeated = stamp_ ? stamp_->outcome_if_current() : std::nullopt) {
        outcome_ = std::move(*repeated);
        return;
    }
    built_ = job_.build(stamp_ ? stamp_->cache() : "", context);
    outcome_ = {{}, built_.pages, built_.notices};
    for (const NamedBuffer &file : built_.files) outcome_.files.push_back(file.name);
    if (!job_.depfile.empty()) add_depfile();
}

void Run::add_depfile() {
    rule_.emplace(job_.depfile, job_.depfile_target, input_files(), job_.input_folders(),
                  std::vector<Path>(outcome_.files.begin(), outcome_.files.end()));
    built_.files.push_back(
        {job_.depfile, print_depfile(rule_->target(), rule_->prerequisites(), outcome_.notices)});
    outcome_.files.push_back(job_.depfile);
}

std::vector<Path> Run::input_files() const {
    std::vector<Path> paths = job_.input_files();
    if (!job_.project_file.empty()) paths.emplace_back(job_.project_file);
    return paths;
}

void Run::add_inputs_to(Inputs &inputs) const {
    job_.add_inputs_to(inputs);
    if (!job_.project_file.empty()) inputs.add(job_.project_file);
}

EarlierRun Run::survey() const {
    EarlierRun earlier = job_.earlier_run();
    earlier.wrote = [this, wrote_in_atlas = earlier.wrote](const Path &path) {
        if (path == job_.report()) return known_by_text(is_report).wrote(path);
        if (path == job_.depfile) return known_by_text(is_own_depfile).wrote(path);
        // No other program uses its extension, and even a damaged one must not stop a build.
        return path == state_name(atlas_) || wrote_in_atlas(path);
    };
    return earlier;
}

std::vector<std::string> Run::find_refusals(Inputs &inputs, OutputPlaces &others) const {
    if (!has_files()) return {};
    return tool::find_refusals(built_.files, Ownership(survey(), {inputs, force_}), others);
}

Changes Run::find_stale_files(Inputs &inputs) const {
    if (!has_files()) return {};
    Changes stale;
    OutputPlaces outputs;
    for (const NamedBuffer &file : built_.files) {
        outputs.add(file.name);
        if (file.name != job_.depfile && !is_up_to_date(file)) stale.written.push_back(file.name);
    }
    stale.leftovers = Ownership(survey(), {inputs}).leftovers(outputs);
    return stale;
}

Changes Run::write(Inputs &inputs) {
    if (!has_files()) return {};
    const std::vector<NamedBuffer> files = std::exchange(built_.files, {});
    const OutputRules rules{inputs, force_, job_.incremental || rule_,
                            rule_ ? rule_->date_for_outputs(start_) : std::nullopt};
    Changes changes;
    const auto write_all = [&] {
        OutputSet set(
            atlas_.path(), [this] { return survey(); }, rules);
        for (const NamedBuffer &file : files) set.add(file);
        changes = set.commit();
        changes.add_notices(outcome_.notices);
        // The build tool must see its target renewed after every run, so none may be cut short.
        if (stamp_) stamp_->write(outcome_, built_.cache, !rule_ || !rule_->targets_an_output());
    };
    rule_ ? rule_->satisfy(write_all) : write_all();
    return changes;
}

} // namespace snug::tool
