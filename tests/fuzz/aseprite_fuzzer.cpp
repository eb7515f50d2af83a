// An Aseprite file, from its chunks to a sheet's pictures. One within the limits may still take minutes, so
// only a cheap one is composed.
#include "fuzz/reading.h"
#include "imaging/aseprite/compose.h"
#include "pipelines/sheet/import.h"

namespace snug::test {
namespace {

bool is_cheap_to_compose(const tool::aseprite::Document &document) {
    constexpr uint64_t kMaxCostTried = 1 << 14;
    const tool::aseprite::Composer composer(document);
    uint64_t cost = 0;
    for (const tool::aseprite::Frame &frame : document.frames) cost += composer.cost_of(frame);
    return cost <= kMaxCostTried;
}

void check_imported(const tool::Picture &picture, size_t frame_count) {
    if (const auto &slice = picture.nine_slice) {
        const auto [left, top, right, bottom] = slice->borders;
        require(std::min({left, top, right, bottom}) >= 0 && left + right < picture.pixels.size().w &&
                    top + bottom < picture.pixels.size().h,
                "a nine-slice has no centre");
    }
    require(picture.name.find("/.") == std::string::npos, "a name leads out of its folder");
    if (!picture.frame || !picture.frame->clips) return;
    for (const tool::Clip &clip : *picture.frame->clips)
        require(!clip.frames.empty() && std::ranges::max(clip.frames) < frame_count, "a clip lacks a frame");
}

} // namespace

void fuzz_aseprite(std::span<const uint8_t> bytes) {
    read_or_refuse("a.ase", [&] {
        const std::string_view file = as_text(bytes);
        if (!tool::aseprite::starts_like_document(file)) return;
        const tool::aseprite::Document document = tool::aseprite::parse_document("a.ase", file);
        if (!is_cheap_to_compose(document)) return;
        tool::MemoryReader reader;
        reader.add("a.ase", [&] { return std::string(file); });
        tool::import_pictures(
            {"a.ase", "a.ase", std::make_shared<tool::SpriteSettings>()}, reader,
            [&](const tool::Picture &picture) { check_imported(picture, document.frames.size()); });
    });
}

} // namespace snug::test
