#include "pipelines/sheet/state.h"

#include "pipelines/sheet/exporters/json.h"
#include "support/error.h"
#include "support/nesting.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

namespace snug::tool {
namespace {

constexpr int kStateVersion = 1;

StoredLayout parse_layout(const nlohmann::json &stored) {
    const auto length = whole_number<int32_t, nlohmann::json>;
    const auto hash = whole_number<uint64_t, nlohmann::json>;
    StoredLayout layout{stored.at("rules"), {}, {}};
    for (const nlohmann::json &page : stored.at("pages"))
        layout.pages.push_back(
            {{length(page.at(0)), length(page.at(1))}, hash(page.at(2)), hash(page.at(3))});
    for (const auto &entry : stored.at("sprites").items()) {
        const nlohmann::json &row = entry.value();
        layout.sprites[entry.key()] = {{length(row.at(1)), length(row.at(2)), length(row.at(0)), row.at(3)},
                                       {length(row.at(4)), length(row.at(5))},
                                       hash(row.at(6))};
    }
    return layout;
}

// A side of a conflict also has the other's lines that did not conflict, and those may be on the other's
// pages.
void refuse_missing_pages(const std::vector<State> &states) {
    std::map<std::string, size_t> page_counts;
    for (const State &state : states)
        for (const auto &[variant, layout] : state)
            page_counts[variant] = std::max(page_counts[variant], layout.pages.size());
    for (const State &state : states)
        for (const auto &[variant, layout] : state)
            for (const auto &[name, sprite] : layout.sprites)
                if (size_t(sprite.at.page) >= page_counts[variant]) throw Error("is damaged");
}

// The text as it is; or, if it has git's conflict markers, as it is on each side.
std::vector<std::string> sides_of(std::string text) {
    if (!contains(text, "\n=======")) return {std::move(text)};
    std::vector<std::string> sides(2);
    bool is_ours = true, is_theirs = true;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (line.size() >= 7 && contains("<|=>", line.substr(0, 1)) &&
            line.starts_with(std::string(7, line[0]))) {
            is_ours = line[0] == '<' || line[0] == '>';
            is_theirs = line[0] == '=' || line[0] == '>';
            continue;
        }
        if (is_ours) sides[0] += line;
        if (is_theirs) sides[1] += line;
    }
    return sides;
}

// An Error completes "the state file ...".
State parse_state(const std::string &text) {
    if (is_json_too_deep(text)) throw Error("nests over the limit of {} levels", kDeepestJson);
    const nlohmann::json stored = nlohmann::json::parse(text);
    if (whole_number<int32_t>(stored.at("version")) != kStateVersion) throw Error("is of a later version");
    State state;
    for (const auto &entry : stored.at("variants").items()) state[entry.key()] = parse_layout(entry.value());
    return state;
}

std::string print_layout(const StoredLayout &layout) {
    JsonLines pages('[');
    for (const StoredPage &page : layout.pages)
        pages.add(Json{page.size.w, page.size.h, page.content, page.file});
    JsonLines sprites('{');
    for (const auto &[name, sprite] : layout.sprites)
        sprites.add(name, Json{sprite.at.page, sprite.at.x, sprite.at.y, sprite.at.rotated, sprite.cell.w,
                               sprite.cell.h, sprite.hash});
    return fmt::format("{{\"rules\": {},\n\"pages\": {},\n\"sprites\": {}}}", Json(layout.rules).dump(),
                       pages.text(), sprites.text());
}

} // namespace

// The stored text must not change between releases, or every stored layout would be dropped.
std::string layout_rules(const PackOptions &page, int32_t mip_levels, Turn turn, bool dedupe) {
    return fmt::format(
        "limit {}x{}, size {}x{}, gap {}, border {}, multiple {}, pot {}, square {}, aspect {}, "
        "mips {}, turn {}, dedupe {}",
        page.max_width, page.max_height, page.width, page.height, page.gap, page.border, page.multiple,
        page.power_of_two, page.square, page.max_aspect, mip_levels, page.rotate ? int(turn) : 0, dedupe);
}

std::string state_name(const AtlasName &atlas) { return atlas.path() + ".snugstate"; }

std::vector<State> read_states(const Reader &reader, const std::string &name, Notices &notices) {
    std::optional<std::string> text = reader.read_if_present(name);
    if (!text) return {};
    std::string cause = "is damaged";
    try {
        std::vector<State> states;
        for (const std::string &side : sides_of(std::move(*text))) states.push_back(parse_state(side));
        refuse_missing_pages(states);
        if (states.size() > 1)
            notices.event(fmt::format("{}: merged the two sides of its conflict", name), name);
        return states;
    } catch (const Error &error) {
        cause = error.what();
    } catch (const nlohmann::json::exception &) {
    }
    notices.event(fmt::format("{}: the state file {}, so this is a full build", name, cause), name);
    return {};
}

std::vector<const StoredLayout *> stored_layouts(std::span<const State> states, const std::string &variant,
                                                 const std::string &rules, Notices &notices) {
    std::vector<const StoredLayout *> layouts;
    bool had_other_rules = false;
    for (const State &state : states) {
        const auto found = state.find(variant);
        if (found == state.end()) continue;
        if (found->second.rules == rules)
            layouts.push_back(&found->second);
        else
            had_other_rules = true;
    }
    if (layouts.empty() && had_other_rules)
        notices.event("the rules for pages have changed, so this is a full build");
    return layouts;
}

std::string print_state(const State &state) {
    JsonLines variants('{');
    for (const auto &[variant, layout] : state)
        variants.add_text(Json(variant).dump() + ": " + print_layout(layout));
    return fmt::format("{{\"app\": \"snugpack\", \"version\": {}, \"variants\": {}}}\n", kStateVersion,
                       variants.text());
}

} // namespace snug::tool
