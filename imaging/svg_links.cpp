#include "imaging/svg_links.h"

#include "support/text.h"

#include <pugixml.hpp>

namespace snug::tool {
namespace {

std::string_view without_xml_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

std::string_view outside_link_of(const pugi::xml_node &node) {
    const std::string_view element = without_xml_prefix(node.name());
    if (element != "image" && element != "feImage" && element != "use" && element != "include") return {};
    for (const pugi::xml_attribute &attribute : node.attributes()) {
        const std::string_view address = trimmed(attribute.value());
        // pugixml leaves entities as they are, so what one stands for is not known.
        const bool is_inside = address.starts_with('#') || address.starts_with('&') ||
                               ascii_lower(address.substr(0, 5)) == "data:";
        if (without_xml_prefix(attribute.name()) == "href" && !is_inside) return address;
    }
    return {};
}

} // namespace

std::string first_outside_link(std::string_view svg) {
    pugi::xml_document document;
    document.load_buffer(svg.data(), svg.size());
    const auto has_link = [](const pugi::xml_node &node) { return !outside_link_of(node).empty(); };
    const std::string_view address = outside_link_of(document.find_node(has_link));
    return is_utf8(address) ? printable(address) : percent_encoded(address, "/.:-_");
}

} // namespace snug::tool
