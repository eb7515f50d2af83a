#pragma once

#include <pugixml.hpp>

#include <string>

namespace snug::tool {

// A document or a part of one, as UTF-8. `layout` takes pugixml's format flags.
std::string print_xml(const pugi::xml_node &node, unsigned layout = pugi::format_indent);

} // namespace snug::tool
