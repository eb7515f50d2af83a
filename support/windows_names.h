// Which names Windows gives a file, and which it takes for the same. They are only text: no disk is asked.
#pragma once

#include <string>
#include <string_view>

namespace snug::tool {

// As long as `name`, and the same for two names that differ only in case: in the common Latin letters, Greek,
// Cyrillic and Armenian.
std::string case_folded(std::string_view name);

// Such as "con" or "NUL". `name` has no folder, here and below.
bool is_windows_device(std::string_view name);
// Why Windows allows no file of this name, or null if it does.
const char *windows_name_fault(std::string_view name);
// The nearest name that it allows: "con_.png" for "con.png", and "a_b" for "a:b".
std::string as_windows_name(std::string_view name);

} // namespace snug::tool
