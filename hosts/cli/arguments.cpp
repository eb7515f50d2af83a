// The only file that includes CLI11, which is slow to compile. It splits the arguments and prints the help;
// the tables check and store the values.
#include "hosts/cli/arguments.h"

#include "builder/disk/platform.h"
#include "support/error.h"

#include <CLI/CLI.hpp>
#include <snugpack/snugpack.h>

namespace snug::tool {
namespace {

// In a pattern a backslash escapes. Of what it could escape, only brackets can be in a name on Windows.
void use_slashes(std::string &pattern) {
    for (size_t i = 0; i < pattern.size(); ++i)
        if (pattern[i] == '\\' && pattern[i + 1] != '[' && pattern[i + 1] != ']') pattern[i] = '/';
}

struct Flag {
    const Setting &setting;
    CLI::Option *option = nullptr;
    bool is_on = false;
    std::string value{};
    Values values{};

    Values given() const {
        if (setting.type == ValueType::kSwitch) return {is_on ? "true" : "false"};
        Values typed = setting.is_list ? values : Values{value};
        if (setting.value_name == "PATTERN" && has_windows_paths()) std::ranges::for_each(typed, use_slashes);
        if (setting.type != ValueType::kPath) return typed;
        const bool is_input = setting.is_list || !setting.argument.empty();
        Values paths = typed_paths(std::move(typed), is_input ? Wildcards::kExpand : Wildcards::kKeep);
        if (!setting.is_list && paths.size() > 1)
            throw UsageError("{}: it matches {} files, but {} is one", value, paths.size(), setting.argument);
        return paths;
    }
};

std::string flag_names(const Setting &setting) {
    if (!setting.argument.empty()) return setting.argument;
    const std::string letter = setting.letter != '\0' ? std::string{'-', setting.letter, ','} : "";
    return letter + "--" + setting.name + (setting.has_negation ? ",!--no-" + setting.name : "");
}

void add_option(CLI::App &app, Flag &flag) {
    const Setting &setting = flag.setting;
    const std::string names = flag_names(setting), help = setting.whole_help();
    const bool is_argument = !setting.argument.empty();
    if (setting.type == ValueType::kSwitch) {
        flag.option = app.add_flag(names, flag.is_on, help);
    } else if (setting.is_list) {
        flag.option = app.add_option(names, flag.values, help);
        // CLI11 reads an extra argument such as [old] as a list, so none is left to be extra.
        constexpr int kMoreThanAnyShellGives = 1 << 29;
        if (is_argument) flag.option->expected(kMoreThanAnyShellGives, -1);
        flag.option->allow_extra_args(false)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    } else {
        flag.option = app.add_option(names, flag.value, help);
        if (is_argument) flag.option->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    }
    flag.option->type_name(is_argument ? "" : setting.value_name)->required(setting.is_required);
    if (!setting.group.empty()) flag.option->group(setting.group);
}

[[noreturn]] void throw_wrong_usage(const char *cause, const CLI::App &app) {
    const std::vector<CLI::App *> chosen = app.get_subcommands();
    throw UsageError("{}\nsee: snugpack {}--help", cause, chosen.empty() ? "" : chosen[0]->get_name() + " ");
}

} // namespace

ParsedArguments parse_arguments(Program &program, const Values &arguments) {
    CLI::App app(program.summary, "snugpack");
    app.set_version_flag("--version", std::string("snugpack ") + snug_version());
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false); // /art is a path
    app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app.get_formatter()->column_width(28);
    app.footer(program.examples);
    std::deque<Flag> flags;
    for (const Command &command : program.commands) {
        CLI::App &own = *app.add_subcommand(command.name, command.summary)->footer(command.examples);
        if (command.summary.empty()) own.group("");
        // Adding the flags of all would take a millisecond.
        if (std::ranges::count(arguments, command.name) == 0) continue;
        for (const Setting &setting : command.settings.rows())
            add_option(own, flags.emplace_back(Flag{setting}));
    }
    try {
        app.parse(Values(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success &request) {
        app.exit(request);
        return {};
    } catch (const CLI::ParseError &error) {
        throw_wrong_usage(error.what(), app);
    }
    if (app.get_subcommands().empty()) {
        fmt::print(stderr, "{}", app.help());
        return {nullptr, true};
    }
    Command &command =
        *std::ranges::find(program.commands, app.get_subcommands()[0]->get_name(), &Command::name);
    try {
        for (const Flag &flag : flags)
            if (flag.option->count() > 0)
                command.settings.set(flag.setting.name, flag.given(), Spelling::kFlag);
    } catch (const UsageError &error) {
        throw_wrong_usage(error.what(), app);
    }
    return {&command};
}

} // namespace snug::tool
