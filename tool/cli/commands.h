// Each function adds one subcommand, which runs when parsing ends and reports a failure by throwing.
#pragma once

#include <CLI/App.hpp>

namespace snug::tool {

void add_build_command(CLI::App &app);
void add_collage_command(CLI::App &app);
void add_font_command(CLI::App &app);
void add_generate_command(CLI::App &app);
void add_rects_command(CLI::App &app);
void add_replay_command(CLI::App &app);
void add_sheet_command(CLI::App &app);
void add_unpack_command(CLI::App &app);
void add_wallpaper_command(CLI::App &app);

} // namespace snug::tool
