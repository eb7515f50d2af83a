#include "cli/commands.h"

namespace snug::tool {

void add_font_command(CLI::App & /*app*/) {}

} // namespace snug::tool
