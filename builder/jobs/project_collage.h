// A [[collage]] of a project file. Unlike the command, it holds all its files in memory, since a project
// judges every output before it writes one.
#pragma once

#include "builder/jobs/collage_job.h"
#include "builder/jobs/job.h"

namespace snug::tool {

class ProjectCollage final : public Job {
  public:
    // After `table` has set them. Throws a UsageError for settings that contradict each other.
    void finish_settings(const SettingTable &table);

    PackOptions &packing() override { return packing_; }

    BuiltAtlas build(std::string_view cache, const Context &context) override;
    std::vector<Path> input_files() const override { return {found_.files.begin(), found_.files.end()}; }
    std::vector<Path> input_folders() const override;
    bool has_subject(std::string_view /*name*/) const override { return false; }
    EarlierRun earlier_run() const override { return find_earlier_collage(output); }

  private:
    void add_own_settings(SettingTable &table) override;
    void add_output(SettingTable &table) override;
    AtlasName own_atlas() const override;
    InputState find_own_inputs(bool with_statuses) override;

    CollageJob collage_;
    PackOptions packing_; // only its threads count
    Notices notices_;     // of the settings
    FoundPhotos found_;
};

} // namespace snug::tool
