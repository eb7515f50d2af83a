// Each reader gives nothing if the data is not in its format. Its errors name the frame or line, not the
// file.
#pragma once

#include "pipelines/unpack/contents.h"
#include "pipelines/unpack/readers/json_tree.h"

#include <pugixml.hpp>

namespace snug::tool::unpack {

std::optional<Contents> read_cocos(pugi::xml_node root);
std::optional<Contents> read_json_frames(const Json &root);
std::optional<Contents> read_libgdx(std::string_view text);
std::optional<Contents> read_maplibre(const Json &root);
std::optional<Contents> read_starling(pugi::xml_node root);

} // namespace snug::tool::unpack
