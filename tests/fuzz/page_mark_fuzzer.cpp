// A page's file name, then on a second line its mark, then the text of a data file. A build removes the files
// that marks and seals lead to, so they must be in the atlas's folder and bear its name.
#include "builder/output/earlier_build.h"
#include "fuzz/reading.h"
#include "imaging/decoder.h"
#include "imaging/png_write.h"

void snug::test::fuzz_page_mark(std::span<const uint8_t> bytes) {
    static const tool::EncodedBand band = tool::kPngEncoder.bands->encode(tool::Image({1, 1}));
    std::string_view rest = as_text(bytes);
    const auto take_line = [&] {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        return line;
    };
    const std::string_view suffix = take_line();
    if (suffix.size() > 100 || suffix.find_first_of(std::string_view("/\0", 2)) != std::string_view::npos)
        return;
    const std::filesystem::path page =
        scratch_file(fmt::format("atlas{}.png", suffix),
                     tool::join_png({1, 1}, {&band, 1}, tool::kPngMarkKeyword, take_line()));
    scratch_file("atlas.json", rest);

    const tool::EarlierRun earlier =
        tool::EarlierBuild({scratch_folder().string() + "/", "atlas"}, [](std::string_view name) {
            return name.size() % 2 == 0;
        }).as_earlier_run();
    for (const tool::Path &file : earlier.files) {
        require(file.parent_path() == scratch_folder().string() && file.filename().starts_with("atlas"),
                "a mark leads to a foreign file");
        require(earlier.wrote(file) || !earlier.is_intact(file), "a stranger's file would be removed");
    }
    std::filesystem::remove(page);
}
