// An atlas to build from files: a sheet, a font, or a project's collage. Each kind finds its inputs and calls
// its pipeline. All the rest is the same for each, and is a Run's.
#pragma once

#include "builder/output/ownership.h"
#include "pipelines/pages/atlas_name.h"
#include "pipelines/pages/built_atlas.h"
#include "pipelines/settings/table.h"
#include "support/context.h"
#include "support/hash.h"

namespace snug::tool {

struct InputState {
    Hash hash;             // changes whenever an input is added, changed or deleted
    bool is_fresh = false; // as in FileStatus

    void add(const FileStatus &status) {
        hash.add(status.hash);
        is_fresh |= status.is_fresh;
    }
};

class Job {
  public:
    virtual ~Job() = default;

    std::string output; // DIR/NAME; for a collage, DIR
    bool incremental = false;
    bool strict = false;
    std::string depfile, depfile_target; // each may be empty
    std::string project_file;            // likewise

    // Bound to this job.
    SettingTable settings();
    virtual PackOptions &packing() = 0;

    // Throws a UsageError for settings that no inputs could meet. It looks at no file.
    AtlasName atlas() const;
    // The path of its report, if it writes one.
    virtual std::string report() const { return {}; }

    // Only `with_statuses`, which costs a system call for each file, does the result tell of changes. It also
    // covers the settings.
    InputState find_inputs(bool with_statuses);

    // These follow `find_inputs`.
    virtual BuiltAtlas build(std::string_view cache, const Context &context) = 0;
    virtual std::vector<Path> input_files() const = 0;
    virtual std::vector<Path> input_folders() const { return {}; }
    virtual void add_inputs_to(Inputs &all) const;
    // Whether it packs a sprite, or draws a font, that a data file would call so.
    virtual bool has_subject(std::string_view name) const = 0;
    // What earlier runs left of its pages and data files.
    virtual EarlierRun earlier_run() const;

  private:
    virtual void add_own_settings(SettingTable &table) = 0;
    virtual void add_output(SettingTable &table);
    virtual AtlasName own_atlas() const = 0;
    virtual InputState find_own_inputs(bool with_statuses) = 0;
};

using Jobs = std::vector<std::shared_ptr<Job>>;

Setting &add_strict(SettingTable &table, bool &strict);

} // namespace snug::tool
