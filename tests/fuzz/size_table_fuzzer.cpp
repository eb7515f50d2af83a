// A size table, from its bytes to the three reports of `rects`.
#include "fuzz/reading.h"
#include "hosts/rects/report.h"
#include "support/text.h"

#include <pugixml.hpp>

void snug::test::fuzz_size_table(std::span<const uint8_t> bytes) {
    static const tool::File nowhere(std::fopen("/dev/null", "w"));
    read_or_refuse("sizes.csv", [&] {
        const tool::SizeTable table(tool::decode_text(as_text(bytes), "sizes.csv"), "sizes.csv");
        require(!table.sizes().empty(), "a table has no sizes");
        if (table.sizes().size() > 100) return;
        const Layout layout = pack(table.sizes(), {.algorithm = Algorithm::kSkyline});
        require(bool(layout), layout.error_text());
        tool::print_text(nowhere.get(), table, layout);
        tool::print_json(nowhere.get(), table, layout, false);
        require(pugi::xml_document().load_string(tool::draw_svg(table, layout).c_str()),
                "the SVG is not XML");
    });
}
