#pragma once

#include "hosts/cli/commands.h"

namespace snug::tool {

struct ParsedArguments {
    const Command *command = nullptr; // with its settings set
    bool lacks_command = false;       // if neither, the help or the version was asked for, and is printed
};

// Throws a UsageError.
ParsedArguments parse_arguments(Program &program, const Values &arguments);

} // namespace snug::tool
