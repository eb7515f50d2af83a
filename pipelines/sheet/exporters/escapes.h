// A user's text, such as a sprite's name, in the syntax of a data file. The quotes around it are the
// caller's.
#pragma once

#include <string>
#include <string_view>

namespace snug::tool {

// Also for JavaScript, Python, C#, Java, Go, TOML and YAML.
std::string json_escaped(std::string_view text);
// Also for Protocol Buffers. The result is ASCII.
std::string c_escaped(std::string_view text);
std::string lua_escaped(std::string_view text);
// For a string or an identifier.
std::string css_escaped(std::string_view text);
// XML has no way to write most control characters, so the text must have none but tabs and line ends.
std::string xml_escaped(std::string_view text);
std::string csv_escaped(std::string_view text);

} // namespace snug::tool
