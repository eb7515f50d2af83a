#include "cli/commands.h"

namespace snug::tool {

void add_wallpaper_command(CLI::App & /*app*/) {}

} // namespace snug::tool
