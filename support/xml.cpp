#include "support/xml.h"

namespace snug::tool {

pugi::xml_node start_xml(pugi::xml_document &document, const char *root) {
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    return document.append_child(root);
}

std::string print_xml(const pugi::xml_node &node, unsigned layout) {
    struct Writer : pugi::xml_writer {
        std::string bytes;
        void write(const void *data, size_t size) override {
            bytes.append(static_cast<const char *>(data), size);
        }
    } writer;
    node.print(writer, "  ", layout, pugi::encoding_utf8);
    return std::move(writer.bytes);
}

} // namespace snug::tool
