#include "sheet/state.h"

#include "sheet/formats/json.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {
namespace {

constexpr int kStateVersion = 1;

StoredLayout parse_layout(const nlohmann::json &stored) {
    StoredLayout layout{stored.at("rules"), {}, {}};
    for (const nlohmann::json &page : stored.at("pages"))
        layout.pages.push_back({{page.at(0), page.at(1)}, page.at(2), page.at(3)});
    for (const auto &entry : stored.at("sprites").items()) {
        const nlohmann::json &row = entry.value();
        layout.sprites[entry.key()] = {
            {row.at(1), row.at(2), row.at(0), row.at(3)}, {row.at(4), row.at(5)}, row.at(6)};
    }
    return layout;
}

// Overlaps are left to the packer, which checks its pins.
bool is_sound(const StoredLayout &layout) {
    return std::ranges::all_of(layout.sprites, [&](const auto &entry) {
        return entry.second.at.page >= 0 && size_t(entry.second.at.page) < layout.pages.size();
    });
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
    const char *cause = "is of a later version";
    try {
        const nlohmann::json stored = nlohmann::json::parse(*text);
        if (stored.at("version").get<int>() == kStateVersion) {
            State state;
            for (const auto &entry : stored.at("variants").items())
                state[entry.key()] = parse_layout(entry.value());
            if (std::ranges::all_of(state, [](const auto &entry) { return is_sound(entry.second); }))
                return state;
            cause = "is damaged";
        }
    } catch (const nlohmann::json::exception &) {
        cause = "is damaged";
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
