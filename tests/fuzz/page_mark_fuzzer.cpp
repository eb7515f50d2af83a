// A page's file name, then on a second line its mark. A build removes the files that a mark leads to, so they
// must be in the atlas's folder and bear its name.
#include "fuzz/reading.h"
#include "image/png_write.h"
#include "pages/output_names.h"

void snug::test::fuzz_page_mark(std::span<const uint8_t> bytes) {
    static const tool::PngBand band = tool::encode_png_band(tool::Image({1, 1}));
    const std::string_view text = as_text(bytes);
    const std::string_view suffix = text.substr(0, text.find('\n'));
    if (suffix.size() > 100 || suffix.find_first_of(std::string_view("/\0", 2)) != std::string_view::npos)
        return;
    const std::string_view mark = text.substr(std::min(suffix.size() + 1, text.size()));
    const std::filesystem::path page =
        scratch_file(fmt::format("atlas{}.png", suffix),
                     tool::join_png({1, 1}, {&band, 1}, tool::OutputNames::kPngKeyword, mark));

    const tool::OutputNames names(scratch_folder() / "atlas", {".json", true});
    for (const tool::EarlierPage &earlier : names.find_earlier_pages()) {
        require(earlier.image == page && !names.is_page_of_another_atlas(page),
                "another atlas's page is taken");
        require(earlier.data.parent_path() == scratch_folder() &&
                    earlier.data.filename().string().starts_with("atlas"),
                "a mark leads to a foreign file");
    }
    std::filesystem::remove(page);
}
