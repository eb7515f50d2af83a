#include "hosts/usage/usage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <snugpack/snugpack.h>

namespace snug::tool {
namespace {

// groff would obey a backslash or a leading dot, and set a hyphen or a quote that no shell takes.
std::string roff(std::string_view text) {
    std::string out;
    for (const char letter : text) {
        if (letter == '.' && (out.empty() || out.back() == '\n')) out += "\\&";
        switch (letter) {
        case '\\': out += "\\e"; break;
        case '-': out += "\\-"; break;
        case '\'': out += "\\(aq"; break;
        case '~': out += "\\(ti"; break;
        default: out += letter;
        }
    }
    return out;
}

std::string term(const FlagUsage &flag) {
    const std::string names = roff(fmt::format("{}", fmt::join(flag.names, ", ")));
    if (flag.is_argument()) return fmt::format("\\fI{}\\fR", names);
    return fmt::format("\\fB{}\\fR{}", names, flag.value.empty() ? "" : " \\fI" + roff(flag.value) + "\\fR");
}

std::string synopsis(const CommandUsage &command) {
    std::string line = fmt::format("\\fBsnugpack {}\\fR", command.name);
    for (const FlagUsage &flag : command.flags) {
        if (flag.is_required && !flag.is_argument())
            line += " " + term({{flag.names[0]}, flag.value, {}, "", ""});
        if (flag.is_argument()) line += flag.is_required ? " " + term(flag) : " [" + term(flag) + "]";
    }
    return line + " [\\fIOPTIONS\\fR]\n.br\n";
}

std::string body(const CommandUsage &command) {
    std::string text = roff(command.summary) + (command.summary.ends_with('.') ? "\n" : ".\n");
    std::string_view group = command.flags.front().group;
    for (const FlagUsage &flag : command.flags) {
        if (flag.group != group) text += fmt::format(".SS {}\n", roff(flag.group));
        group = flag.group;
        text += fmt::format(".TP\n{}\n{}\n", term(flag), roff(flag.help));
    }
    return text + fmt::format(".PP\n.EX\n{}\n.EE\n", roff(command.examples));
}

} // namespace

std::string man_page(const Usage &usage) {
    std::string text = fmt::format(R"(.TH SNUGPACK 1 "" "snugpack {}" "User Commands"
.SH NAME
snugpack \- pack rectangles, sprite sheets, font atlases and photo collages
.SH SYNOPSIS
)",
                                   snug_version());
    for (const CommandUsage &command : usage.subcommands) text += synopsis(command);
    text += ".SH DESCRIPTION\n" + body(usage.program);
    for (const CommandUsage &command : usage.subcommands)
        text += fmt::format(".SH \"snugpack {}\"\n{}", command.name, body(command));
    return text;
}

} // namespace snug::tool
