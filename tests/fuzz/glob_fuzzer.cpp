// A pattern, and on a second line a name. Any name fits itself, once it is escaped.
#include "fuzz/reading.h"
#include "support/glob.h"

void snug::test::fuzz_glob(std::span<const uint8_t> bytes) {
    const std::string_view text = as_text(bytes).substr(0, 400);
    const std::string pattern(text.substr(0, text.find('\n'))), name(text.substr(text.find('\n') + 1));
    require(!tool::fits_glob(pattern, name) || tool::fits_glob(pattern, name + "/inner"),
            "a folder fits, but not its file");
    std::string escaped;
    for (const char c : name) escaped += {'\\', c};
    require(tool::fits_glob(escaped, name), "a name does not fit itself");
}
