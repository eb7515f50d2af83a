#include "builder/jobs/job.h"

#include "builder/output/earlier_build.h"
#include "support/error.h"

namespace snug::tool {

Setting &add_strict(SettingTable &table, bool &strict) {
    return table.add_switch("strict", strict, "Fail, and write nothing, if anything would be left out")
        .keeps_output();
}

SettingTable Job::settings() {
    SettingTable table;
    add_own_settings(table);
    table.start_group("");
    add_output(table);
    table.start_group("In a build");
    table.add_switch("incremental", incremental, "Redo only what has changed; sprites keep their places")
        .keeps_output();
    add_strict(table, strict);
    table.add_path("depfile", depfile, "Write the inputs as a rule for Make or Ninja");
    table.add_path("depfile-target", depfile_target, "That rule's target (default: the first page)");
    return table;
}

void Job::add_output(SettingTable &table) { table.add_output(output, "DIR/NAME", "Where the atlas goes"); }

AtlasName Job::atlas() const {
    if (depfile.empty() && !depfile_target.empty()) throw UsageError("--depfile-target needs --depfile");
    return own_atlas();
}

InputState Job::find_inputs(bool with_statuses) {
    InputState state = find_own_inputs(with_statuses);
    state.hash.add(std::string_view(snug_version())).add(settings().hash());
    // The depfile lists them.
    for (const Path &folder : depfile.empty() ? std::vector<Path>() : input_folders())
        state.hash.add(folder.string());
    return state;
}

EarlierRun Job::earlier_run() const {
    return EarlierBuild(atlas(), std::bind_front(&Job::has_subject, this)).as_earlier_run();
}

void Job::add_inputs_to(Inputs &all) const {
    for (Path &path : input_files()) all.add(std::move(path));
}

} // namespace snug::tool
