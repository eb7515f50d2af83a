#pragma once

#include "builder/jobs/job.h"
#include "pipelines/font/settings.h"

namespace snug::tool {

class FontJob final : public Job {
  public:
    PackOptions &packing() override { return settings_.packing.options; }

    BuiltAtlas build(std::string_view cache, const Context &context) override;
    std::vector<Path> input_files() const override;
    bool has_subject(std::string_view name) const override { return name == family_; }

  private:
    void add_own_settings(SettingTable &table) override;
    AtlasName own_atlas() const override;
    InputState find_own_inputs(bool with_statuses) override;

    font::FontSettings settings_;
    std::string family_;
};

} // namespace snug::tool
