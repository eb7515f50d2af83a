// The bytes as a template, for a small atlas.
#include "fuzz/reading.h"
#include "pipelines/sheet/template/user_template.h"

void snug::test::fuzz_template(std::span<const uint8_t> bytes) {
    tool::Atlas atlas{"atlas", "", "atlas.xml", "image/png", 1, false, false, false};
    atlas.pages.push_back({"atlas.png", "atlas.xml", {8, 8}, {}, 0});
    atlas.pages[0].frames.push_back(
        {"a", "a.png", 0, 0, false, {4, 4}, {1, 1, 2, 2}, tool::Pivot{0, 1}, {}, true, 0});
    atlas.animations.push_back({"walk", {{0, 0}}, {}, false});
    read_or_refuse("own.xml", [&] {
        const std::vector<tool::DataText> files = tool::UserTemplate("own.xml", as_text(bytes)).write(atlas);
        require(files.size() == 1 && files[0].text.ends_with('\n'), "there is no line for the seal");
    });
}
