#pragma once

#include <string>

namespace snug::tool {

// A JSON schema of snugpack.toml, for editors. It knows each key in its usual spelling only.
std::string project_schema();

} // namespace snug::tool
