#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace snug::tool::unpack {

using Json = nlohmann::ordered_json;

// Objects keep their order, by which Aseprite counts frames, and all members of a repeated key, which it can
// write. Throws for bad or too deep JSON.
Json parse_json(const std::string &text);

} // namespace snug::tool::unpack
