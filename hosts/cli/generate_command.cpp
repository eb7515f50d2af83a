// For the build, which installs what this prints.
#include "hosts/cli/commands.h"
#include "hosts/cli/console.h"
#include "hosts/project/schema.h"
#include "hosts/usage/usage.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

FlagUsage usage_of(const Setting &setting) {
    FlagUsage flag{
        {}, setting.value_name, setting.choices, setting.whole_help(), setting.group, setting.is_required};
    if (setting.letter != '\0') flag.names.push_back({'-', setting.letter});
    flag.names.push_back(setting.argument.empty() ? "--" + setting.name : setting.argument);
    if (setting.has_negation) flag.names.push_back("--no-" + setting.name);
    return flag;
}

Usage usage_of(const Program &program) {
    const FlagUsage help{{"-h", "--help"}, "", {}, "Print the help", ""};
    Usage usage{{"snugpack",
                 program.summary,
                 {help, {{"--version"}, "", {}, "Print the version", ""}},
                 program.examples},
                {}};
    for (const Command &command : program.commands) {
        if (command.summary.empty()) continue;
        CommandUsage &own = usage.subcommands.emplace_back(
            CommandUsage{command.name, command.summary, {help}, command.examples});
        // Flags come group by group, as in the help.
        for (const Setting &setting : command.settings.rows()) {
            const auto last =
                std::ranges::find(own.flags.rbegin(), own.flags.rend(), setting.group, &FlagUsage::group);
            own.flags.insert(last == own.flags.rend() ? own.flags.end() : last.base(), usage_of(setting));
        }
    }
    return usage;
}

} // namespace

Command generate_command() {
    const auto what = std::make_shared<size_t>(SIZE_MAX);
    Command command{"generate", "", ""};
    command.settings.add_choice("what", *what, {"man", "bash", "fish", "zsh", "schema"}, "What to print")
        .as_argument("WHAT")
        .required();
    command.run = [what](const SettingTable & /*settings*/) {
        constexpr std::array kWriters{man_page, bash_completion, fish_completion, zsh_completion};
        fmt::print("{}", *what < kWriters.size() ? kWriters[*what](usage_of(describe_program()))
                                                 : project_schema());
        flush_results();
    };
    return command;
}

} // namespace snug::tool
