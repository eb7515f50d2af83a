#pragma once

#include "builder/disk/files.h"
#include "support/notice.h"

namespace snug::tool {

// A rule in the syntax that Make, Ninja and CMake share. Each prerequisite also gets an empty rule, so that
// deleting one causes a rebuild and no error.
std::string print_depfile(const Path &target, std::vector<Path> prerequisites, Notices &notices);

// Whether print_depfile made this text. A compiler's rules are laid out otherwise.
bool is_own_depfile(std::string_view text);

} // namespace snug::tool
