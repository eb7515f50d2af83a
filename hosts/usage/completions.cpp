#include "hosts/usage/usage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace snug::tool {
namespace {

std::string with_backslashes(std::string_view text, std::string_view before) {
    std::string out;
    for (const char letter : text) {
        if (before.find(letter) != std::string_view::npos) out += '\\';
        out += letter;
    }
    return out;
}

std::string fish_string(std::string_view text) { return "'" + with_backslashes(text, "\\'") + "'"; }
std::string zsh_string(std::string_view text) { return '"' + with_backslashes(text, "\\\"$`") + '"'; }

std::string flag_names(const CommandUsage &command) {
    std::string names;
    for (const FlagUsage &flag : command.flags)
        if (!flag.is_argument()) names += fmt::format(" {}", fmt::join(flag.names, " "));
    return names;
}

std::string fish_flags(const CommandUsage &command, const std::string &condition) {
    std::string text;
    for (const FlagUsage &flag : command.flags) {
        if (flag.is_argument()) continue;
        text += "complete -c snugpack -n " + fish_string(condition);
        for (const std::string &name : flag.names)
            text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        if (!flag.value.empty()) text += flag.takes_path() ? " -r" : " -x";
        if (!flag.choices.empty()) text += fmt::format(" -a '{}'", fmt::join(flag.choices, " "));
        text += fmt::format(" -d {}\n", fish_string(flag.help));
    }
    return text;
}

std::string zsh_flags(const CommandUsage &command) {
    std::string text;
    for (const FlagUsage &flag : command.flags) {
        if (flag.is_argument()) continue;
        std::string action = flag.takes_path() ? "_files" : " ";
        if (!flag.choices.empty()) action = fmt::format("({})", fmt::join(flag.choices, " "));
        const std::string value = flag.value.empty() ? "" : fmt::format(":{}:{}", flag.value, action);
        for (const std::string &name : flag.names)
            text += " \\\n        " +
                    zsh_string(fmt::format("*{}[{}]{}", name, with_backslashes(flag.help, "\\[]"), value));
    }
    return text;
}

} // namespace

// Where the function offers nothing, bash goes on to file names, unless compopt has turned that off.
std::string bash_completion(const Usage &usage) {
    std::string names;
    std::string values;
    std::string flags;
    for (const CommandUsage &command : usage.subcommands) {
        names += command.name + " ";
        flags += fmt::format("    {}:*:-*) words='{}' ;;\n", command.name, flag_names(command).substr(1));
        for (const FlagUsage &flag : command.flags)
            if (!flag.value.empty() && !flag.takes_path())
                values += fmt::format("    {}:{}:*) words='{}' ;;\n", command.name, flag.names.back(),
                                      fmt::join(flag.choices, " "));
    }
    return fmt::format(R"sh(_snugpack() {{
    local words subcommand=
    ((COMP_CWORD == 1)) || subcommand=${{COMP_WORDS[1]}}
    case $subcommand:$3:$2 in
    :*) words='{}{}' ;;
{}{}    *) return ;;
    esac
    compopt +o default 2>/dev/null
    COMPREPLY=($(compgen -W "$words" -- "$2"))
}}
complete -o default -F _snugpack snugpack
)sh",
                       names, flag_names(usage.program).substr(1), values, flags);
}

std::string fish_completion(const Usage &usage) {
    std::string text = fish_flags(usage.program, "__fish_use_subcommand");
    for (const CommandUsage &command : usage.subcommands)
        text += fmt::format("complete -c snugpack -n __fish_use_subcommand -f -a {} -d {}\n{}", command.name,
                            fish_string(command.summary),
                            fish_flags(command, "__fish_seen_subcommand_from " + command.name));
    return text;
}

std::string zsh_completion(const Usage &usage) {
    std::string names;
    std::string cases;
    for (const CommandUsage &command : usage.subcommands) {
        names += "\n    " + zsh_string(command.name + ":" + command.summary);
        cases += fmt::format("{})\n    _arguments '*:file:_files'{} ;;\n", command.name, zsh_flags(command));
    }
    return fmt::format(R"sh(#compdef snugpack
local -a subcommands=({})
if ((CURRENT == 2)); then
    _describe subcommand subcommands || compadd --{}
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                       names, flag_names(usage.program), cases);
}

} // namespace snug::tool
