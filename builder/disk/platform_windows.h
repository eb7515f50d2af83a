// What the files of the Windows platform share.
#pragma once

#include <string>
#include <string_view>
#include <system_error>

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

namespace snug::tool {

// Each puts U+FFFD for what is not valid.
std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

// Where POSIX has the same error, it is that one, so that messages and comparisons are alike on all systems.
std::error_code last_error();

} // namespace snug::tool
