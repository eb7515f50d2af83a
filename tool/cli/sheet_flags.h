// The settings of one atlas. A project file's keys go through the same definitions as the flags of `sheet`.
#pragma once

#include "cli/pack_flags.h"
#include "sheet/job.h"

namespace snug::tool {

// Those that may differ from file to file, but for --rotate, which is among the packing flags.
void add_sprite_flags(CLI::App &command, SpriteSettings &settings);
void add_strict(CLI::App &command, bool &strict);

class SheetFlags {
  public:
    // It must stay in place until parsing has ended.
    void add_to(CLI::App &command);

    // Without inputs or output. Throws if the flags contradict each other.
    SheetJob job() const;

  private:
    void add_input_flags(CLI::App &command);
    void add_output_flags(CLI::App &command);
    void add_build_flags(CLI::App &command);

    SheetJob job_;
    size_t format_ = 0;
    PackFlags packing_;
    const CLI::App *command_ = nullptr;
};

} // namespace snug::tool
