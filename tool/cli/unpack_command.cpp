#include "cli/commands.h"

namespace snug::tool {

void add_unpack_command(CLI::App & /*app*/) {}

} // namespace snug::tool
