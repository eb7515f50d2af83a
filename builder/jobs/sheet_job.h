#pragma once

#include "builder/jobs/find_sprites.h"
#include "builder/jobs/job.h"

namespace snug::tool {

class SheetJob final : public Job {
  public:
    Values inputs;
    SheetSettings sheet;

    PackOptions &packing() override { return sheet.packing.options; }
    std::string report() const override { return sheet.report; }

    BuiltAtlas build(std::string_view cache, const Context &context) override;
    std::vector<Path> input_files() const override;
    std::vector<Path> input_folders() const override { return found_.folders; }
    void add_inputs_to(Inputs &all) const override;
    bool has_subject(std::string_view name) const override { return found_.has_sprite(name); }

  private:
    void add_own_settings(SettingTable &table) override;
    AtlasName own_atlas() const override;
    InputState find_own_inputs(bool with_statuses) override;

    FoundSprites found_;
    std::string folder_in_project_;
    std::vector<FileIdentity> identities_; // of the sources, if their statuses were asked for
};

} // namespace snug::tool
