// The .atlas of libGDX and Spine, in the old spelling (xy, size, orig, offset) and the new (bounds, offsets).
// A line without a colon names a page if it follows an empty line, and else a region.
#include "pipelines/unpack/readers/readers.h"
#include "pipelines/unpack/readers/values.h"
#include "support/numbers.h"
#include "support/text.h"

#include <map>

namespace snug::tool::unpack {
namespace {

using Entries = std::map<std::string_view, std::string_view>;

class Lines {
  public:
    explicit Lines(std::string_view text) : rest_(text) { advance(); }

    bool ended() const { return ended_; }
    std::string_view line() const { return line_; }

    void advance() {
        ended_ = rest_.empty();
        const size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
        line_ = trimmed(rest_.substr(0, end));
        rest_.remove_prefix(std::min(end + (rest_.substr(end, 2) == "\r\n" ? 2 : 1), rest_.size()));
    }

    void skip_empty() {
        while (!ended_ && line_.empty()) advance();
    }

    Entries take_entries() {
        Entries entries;
        for (size_t colon = 0; (colon = line_.find(':')) != std::string_view::npos; advance())
            entries[trimmed(line_.substr(0, colon))] = trimmed(line_.substr(colon + 1));
        return entries;
    }

  private:
    std::string_view rest_, line_;
    bool ended_ = false;
};

// Four numbers under one key in the new spelling, or under two in the old.
Rect rect_in(Entries &entries, const char *key, const char *old_corner, const char *old_size) {
    if (entries.contains(key) || (!entries.contains(old_corner) && !entries.contains(old_size))) {
        const std::vector<int32_t> all = parse_pixels(entries[key], 4, key);
        return {all[0], all[1], all[2], all[3]};
    }
    const auto two = [&](const char *name) {
        return parse_pixels(entries.emplace(name, "0, 0").first->second, 2, name);
    };
    const std::vector<int32_t> corner = two(old_corner), size = two(old_size);
    return {corner[0], corner[1], size[0], size[1]};
}

// The file counts degrees counter-clockwise. Spine's polygon packing uses all four.
int turns_right_in(const Entries &entries) {
    const auto found = entries.find("rotate");
    const std::string value = found == entries.end() ? "0" : ascii_lower(found->second);
    if (value == "false" || value == "0") return 0;
    if (value == "true" || value == "90") return 3;
    if (value == "180") return 2;
    if (value == "270") return 1;
    throw Error("rotate is \"{:.60}\", not a quarter turn", value);
}

// The file's order is left, right, top, bottom. A padding of -1 stands for the border.
std::optional<Insets> insets_in(Entries &entries, const char *key) {
    if (!entries.contains(key)) return std::nullopt;
    const std::vector<int32_t> sides = parse_pixels(entries[key], 4, key);
    return Insets{sides[0], sides[2], sides[1], sides[3]};
}

Frame libgdx_frame(Entries &entries) {
    Frame frame = untrimmed_frame(rect_in(entries, "bounds", "xy", "size"));
    frame.turns_right = turns_right_in(entries);
    frame.borders = insets_in(entries, "split");
    if (frame.borders) frame.padding = insets_in(entries, "pad");
    for (size_t side = 0; frame.padding && side < 4; ++side)
        if ((*frame.padding)[side] < 0) (*frame.padding)[side] = (*frame.borders)[side];
    if (!entries.contains("offsets") && !entries.contains("offset") && !entries.contains("orig"))
        return frame;
    const Rect offsets = rect_in(entries, "offsets", "offset", "orig"); // from the bottom left
    if (offsets.w != 0 || offsets.h != 0) frame.source = {offsets.w, offsets.h};
    frame.kept.x = offsets.x;
    frame.kept.y = frame.source.h - frame.kept.h - offsets.y;
    return frame;
}

// The packer made "walk" with index 3 of walk_3.png.
std::string name_with_index(std::string_view name, const Entries &entries) {
    const auto index = entries.find("index");
    if (index == entries.end() || index->second == "-1") return std::string(name);
    return fmt::format("{}_{}", name, index->second);
}

// The regions of one name, by index.
struct IndexedRegions {
    std::multimap<int32_t, AnimationFrame> frames;
    bool needs_listing = false; // the sprites' names will not say it all
};
using RegionsByName = std::map<std::string_view, IndexedRegions>;

void note_index(std::string_view name, Entries &entries, const Frame &frame, RegionsByName &indexed) {
    const auto number = [&](const char *key, int32_t value) {
        const std::string_view text = entries[key];
        read_number(text, value);
        return value;
    };
    if (number("index", -1) < 0) return;
    IndexedRegions &regions = indexed[name];
    regions.frames.emplace(number("index", -1),
                           AnimationFrame{frame.name, 0, count_from(number("duration", 0))});
    regions.needs_listing |= number("alias", 0) > 0 || number("duration", 0) > 0;
}

Page take_page(Lines &lines, RegionsByName &indexed) {
    Page page{std::string(lines.line()), {}, false, {}};
    lines.advance();
    Entries about = lines.take_entries();
    page.premultiplied = ascii_lower(about["pma"]) == "true";
    if (about.contains("size")) {
        const std::vector<int32_t> size = parse_pixels(about["size"], 2, "a page's size");
        if (size[0] > 0) page.size = {size[0], size[1]};
    }
    if (about.contains("bounds") || about.contains("xy"))
        throw Error("region \"{:.200}\" follows an empty line, so it would be read as a page", page.image);
    while (!lines.line().empty()) {
        const std::string_view name = lines.line();
        lines.advance();
        Entries entries = lines.take_entries();
        // `sheet` repeats a region under the name of its animation.
        if (!entries.contains("alias") || page.frames.empty())
            add_frame(page, name_with_index(name, entries), [&] { return libgdx_frame(entries); });
        note_index(name, entries, page.frames.back(), indexed);
    }
    return page;
}

bool places_a_region(std::string_view text) {
    for (Lines lines(text); !lines.ended(); lines.advance()) {
        const size_t colon = lines.line().find(':');
        const std::string_view key = trimmed(lines.line().substr(0, colon));
        if (colon != std::string_view::npos && (key == "bounds" || key == "xy")) return true;
    }
    return false;
}

} // namespace

std::optional<Contents> read_libgdx(std::string_view text) {
    if (!places_a_region(text)) return std::nullopt;
    Lines lines(text);
    lines.skip_empty();
    lines.take_entries(); // a header, which the engines pass over too
    Contents contents{{}, {}, {"libgdx"}};
    RegionsByName indexed;
    for (lines.skip_empty(); !lines.ended(); lines.skip_empty())
        if (Page page = take_page(lines, indexed); !page.frames.empty())
            contents.pages.push_back(std::move(page));
    contents.recipe.has_numbered_animations = !indexed.empty();
    for (const auto &[name, regions] : indexed) {
        if (!regions.needs_listing) continue;
        Animation &animation = contents.recipe.animations.emplace_back(Animation{std::string(name), {}});
        for (const auto &[index, frame] : regions.frames) animation.frames.push_back(frame);
    }
    return contents;
}

} // namespace snug::tool::unpack
