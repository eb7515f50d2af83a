// For the build, which installs what this prints. The flags are thus described in one place.
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "usage/usage.h"

#include <array>

namespace snug::tool {
namespace {

FlagUsage usage_of(const CLI::Option &option) {
    FlagUsage flag{
        {}, "", choices_of(option), option.get_description(), option.get_group(), option.get_required()};
    if (option.get_positional()) flag.names.push_back(option.get_name(true));
    for (const std::string &name : option.get_snames()) flag.names.push_back("-" + name);
    for (const std::string &name : option.get_lnames()) flag.names.push_back("--" + name);
    if (option.get_items_expected_max() > 0) flag.value = option.get_type_name();
    return flag;
}

// Flags come group by group, as in the help.
CommandUsage usage_of(const CLI::App &app) {
    CommandUsage command{app.get_name(), app.get_description(), {}, app.get_footer()};
    for (const std::string &group : app.get_groups())
        for (const CLI::Option *option : app.get_options())
            if (option->get_group() == group) command.flags.push_back(usage_of(*option));
    return command;
}

} // namespace

void add_generate_command(CLI::App &app) {
    static constexpr std::array kWriters{man_page, bash_completion, fish_completion, zsh_completion};
    const auto writer = std::make_shared<size_t>();
    CLI::App &command =
        *app.add_subcommand("generate", "Print the man page, or a shell's completions")->group("");
    add_choice(command, "WHAT", *writer, {"man", "bash", "fish", "zsh"}, "What to print")->required();
    command.callback([&app, writer] {
        Usage usage{usage_of(app), {}};
        const auto is_listed = [](const CLI::App *each) { return !each->get_group().empty(); };
        for (const CLI::App *each : std::as_const(app).get_subcommands(is_listed))
            usage.subcommands.push_back(usage_of(*each));
        fmt::print("{}", kWriters.at(*writer)(usage));
        flush_results();
    });
}

} // namespace snug::tool
