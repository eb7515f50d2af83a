#include "support/xml.h"

namespace snug::tool {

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
