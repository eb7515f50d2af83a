// What the command accepts, as plain values, and the files that tell `man` and the shells of it.
#pragma once

#include <string>
#include <vector>

namespace snug::tool {

struct FlagUsage {
    std::vector<std::string> names; // with their dashes; an argument has one, without
    std::string value;              // such as FILE; empty if it takes none
    std::vector<std::string> choices;
    std::string help;
    std::string group;
    bool is_required = false;

    bool is_argument() const { return !names[0].starts_with('-'); }
    bool takes_path() const { return value.starts_with("FILE") || value.starts_with("DIR"); }
};

struct CommandUsage {
    std::string name;
    std::string summary;
    std::vector<FlagUsage> flags;
    std::string examples;
};

struct Usage {
    CommandUsage program;
    std::vector<CommandUsage> subcommands;
};

std::string man_page(const Usage &usage);
std::string bash_completion(const Usage &usage);
std::string fish_completion(const Usage &usage);
std::string zsh_completion(const Usage &usage);

} // namespace snug::tool
