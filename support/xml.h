#pragma once

#include <pugixml.hpp>

#include <string>

namespace snug::tool {

// Adds the XML declaration and the root element, which it returns.
pugi::xml_node start_xml(pugi::xml_document &document, const char *root);

// A document or a part of one, as UTF-8. `layout` takes pugixml's format flags.
std::string print_xml(const pugi::xml_node &node, unsigned layout = pugi::format_indent);

} // namespace snug::tool
