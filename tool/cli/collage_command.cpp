#include "cli/commands.h"

namespace snug::tool {

void add_collage_command(CLI::App & /*app*/) {}

} // namespace snug::tool
