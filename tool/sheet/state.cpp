#include "sheet/state.h"

#include "sheet/formats/json.h"
#include "support/error.h"
#include "support/nesting.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace snug::tool {
namespace {

constexpr int kStateVersion = 1;

// The library's own conversion wraps a number that does not fit, and is undefined for a fraction that does
// not.
template <class Number> Number whole(const nlohmann::json &value) {
    if (!value.is_number_unsigned() || !std::in_range<Number>(value.get<uint64_t>()))
        throw Error("is damaged");
    return value.get<Number>();
}

StoredLayout parse_layout(const nlohmann::json &stored) {
    const auto length = whole<int32_t>;
    const auto hash = whole<uint64_t>;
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

// Overlaps are left to the packer, which checks its pins.
bool is_sound(const StoredLayout &layout) {
    return std::ranges::all_of(layout.sprites, [&](const auto &entry) {
        return size_t(entry.second.at.page) < layout.pages.size();
    });
}

// An Error completes "the state file ...".
State parse_state(const std::string &text) {
    if (is_json_too_deep(text)) throw Error("nests over the limit of {} levels", kDeepestJson);
    const nlohmann::json stored = nlohmann::json::parse(text);
    if (whole<int32_t>(stored.at("version")) != kStateVersion) throw Error("is of a later version");
    State state;
    for (const auto &entry : stored.at("variants").items())
        if (!is_sound(state[entry.key()] = parse_layout(entry.value()))) throw Error("is damaged");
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

fs::path state_path(const OutputNames &names) { return names.folder() / (names.name() + ".snugstate"); }

State read_state(const fs::path &path, Notices &notices) {
    const std::optional<std::string> text = read_if_present(path);
    if (!text) return {};
    std::string cause = "is damaged";
    try {
        return parse_state(*text);
    } catch (const Error &error) {
        cause = error.what();
    } catch (const nlohmann::json::exception &) {
    }
    notices.push_back(fmt::format("{}: the state file {}, so this is a full build", path.string(), cause));
    return {};
}

std::string print_state(const State &state) {
    JsonLines variants('{');
    for (const auto &[variant, layout] : state)
        variants.add_text(Json(variant).dump() + ": " + print_layout(layout));
    return fmt::format("{{\"app\": \"snugpack\", \"version\": {}, \"variants\": {}}}\n", kStateVersion,
                       variants.text());
}

} // namespace snug::tool
