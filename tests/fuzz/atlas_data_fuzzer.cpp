// An atlas's data file in any format that `unpack` reads, through to its sprites' names and pixels. It writes
// no sprite, and follows no name to another file.
#include "fuzz/reading.h"
#include "hosts/project/jobs.h"
#include "pipelines/unpack/file_names.h"
#include "pipelines/unpack/project_text.h"
#include "pipelines/unpack/recognise.h"
#include "pipelines/unpack/restore.h"
#include "support/text.h"
#include "support/windows_names.h"

#include <set>

namespace snug::test {
namespace {

namespace unpack = tool::unpack;

constexpr int32_t kPageSide = 64;

bool is_small_and_on_page(const unpack::Frame &frame) {
    const Rect at = frame.region();
    return std::min({at.x, at.y, at.w, at.h, frame.source.w, frame.source.h}) >= 0 &&
           std::max({at.x + at.w, at.y + at.h, frame.source.w, frame.source.h}) <= kPageSide;
}

void check_file_names(std::span<const std::string_view> frame_names) {
    std::set<std::filesystem::path> seen;
    for (const unpack::FileName &file : unpack::file_names_for(frame_names, unpack::NameRules::kPosix)) {
        const std::filesystem::path path = file.path;
        require(path.is_relative() && std::count(path.begin(), path.end(), "..") == 0,
                "a name leaves the folder");
        require(seen.insert(path.lexically_normal()).second, "two frames get one file");
    }
    std::set<std::string> folded;
    for (const unpack::FileName &file : unpack::file_names_for(frame_names, unpack::NameRules::kWindows)) {
        require(std::ranges::none_of(tool::split(file.path, '/'), tool::windows_name_fault),
                "Windows would refuse a name");
        require(folded.insert(tool::case_folded(file.path)).second, "two frames get one file on Windows");
    }
}

// Whatever the atlas says, `build` must take the project file that is made of it.
void check_project(const unpack::Contents &contents, std::span<const std::string_view> frame_names) {
    const std::vector<unpack::FileName> files =
        unpack::file_names_for(frame_names, unpack::NameRules::kPosix);
    const unpack::FoundPage on{};
    std::vector<unpack::Sprite> sprites;
    for (const unpack::Page &page : contents.pages)
        for (const unpack::Frame &frame : page.frames)
            sprites.push_back({&on, &frame, files[sprites.size()].path});
    tool::Notices notices;
    if (const auto text = unpack::project_text(sprites, contents.recipe, "atlas", false, notices);
        text && !sprites.empty())
        require(tool::list_project_jobs(*stream_of("snugpack.toml", *text)).size() == 1,
                "the project has no atlas");
}

} // namespace

void fuzz_atlas_data(std::span<const uint8_t> bytes) {
    static const tool::Image image({kPageSide, kPageSide});
    unpack::Contents contents;
    read_or_refuse("atlas.data",
                   [&] { contents = unpack::read_data_file(*stream_of("atlas.data", as_text(bytes))); });
    std::vector<std::string_view> names;
    for (const unpack::Page &page : contents.pages)
        for (const unpack::Frame &frame : page.frames) {
            names.emplace_back(frame.name);
            if (names.size() <= 4 && is_small_and_on_page(frame))
                require(!unpack::restore_sprite(image, frame, page.premultiplied, "").bytes.empty(),
                        "a sprite has no file");
        }
    read_or_refuse("the name is over the limit", [&] {
        check_file_names(names);
        check_project(contents, names);
    });
}

} // namespace snug::test
