// A subcommand is a table of settings, and a function that runs once they are set and reports a failure by
// throwing.
#pragma once

#include "pipelines/settings/table.h"

namespace snug::tool {

struct Command {
    std::string name;
    std::string summary; // empty for one that the help does not list
    std::string examples;
    SettingTable settings{};
    // It owns the fields that the table is bound to.
    std::function<void(const SettingTable &)> run{};
};

struct Program {
    std::string summary, examples;
    std::vector<Command> commands;
};

Program describe_program();

Command build_command();
Command collage_command();
Command font_command();
Command generate_command();
Command rects_command();
Command replay_command();
Command sheet_command();
Command unpack_command();
Command wallpaper_command();

Setting &add_force(SettingTable &table, bool &force);

} // namespace snug::tool
