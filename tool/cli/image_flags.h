// What the subcommands that take photos have in common.
#pragma once

#include "cli/console.h"
#include "cli/flags.h"
#include "image/list.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace snug::tool {

inline CLI::Option *add_image_paths(CLI::App &command, std::vector<std::string> &paths, bool &recursive) {
    command.add_flag("--recursive,!--no-recursive", recursive, "Whether to search subfolders (default: yes)");
    return add_paths(command, "PATH", paths, "JPEG, PNG, WebP and GIF files, and folders to search for them");
}

inline void tell_skipped(std::span<const SkippedFile> skipped) {
    for (const auto &[file, why] : skipped) tell(fmt::format("skipped {}: {}", file, why));
}

} // namespace snug::tool
