// The page, gap and effort flags, which every subcommand that packs shares.
#pragma once

#include <CLI/App.hpp>
#include <snugpack/pack.hpp>

#include <optional>

namespace snug::tool {

class PackFlags {
  public:
    // It must stay in place until parsing has ended.
    void add_to(CLI::App &command, int32_t default_gap, int32_t default_max_side);

    // Throws if the flags contradict each other.
    PackOptions options() const;

  private:
    void add_page_flags(CLI::App &command);
    void add_search_flags(CLI::App &command);

    PackOptions options_;
    std::optional<Size> max_size_;
    int32_t default_max_side_ = SNUG_MAX_SIDE;
};

} // namespace snug::tool
