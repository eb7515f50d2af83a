// wallpaper-settings.xml. What is read must survive being written again. GNOME is never asked.
#include "builder/wallpaper/record.h"
#include "fuzz/reading.h"

void snug::test::fuzz_wallpaper_record(std::span<const uint8_t> bytes) {
    const auto read_and_print = [](std::string_view text) {
        return tool::print_record(tool::read_record(*stream_of("record.xml", text)));
    };
    std::string printed;
    read_or_refuse("record.xml", [&] { printed = read_and_print(as_text(bytes)); });
    if (!printed.empty()) require(read_and_print(printed) == printed, "a record does not read back");
}
