// The sprite index of MapLibre and Mapbox GL: every key is an icon, even "frames". It does not name its page.
#include "unpack/readers/readers.h"
#include "unpack/readers/values.h"

#include <nlohmann/json.hpp>

namespace snug::tool::unpack {

std::optional<Contents> read_maplibre(const nlohmann::json &root) {
    const auto is_length = [](const nlohmann::json &value) { return value.is_number() || value.is_string(); };
    const auto is_icon = [&](const nlohmann::json &entry) {
        return is_length(member(entry, "x")) && is_length(member(entry, "width"));
    };
    if (!root.is_object() || std::none_of(root.begin(), root.end(), is_icon)) return std::nullopt;
    Contents contents{{Page()}, {}};
    for (const auto &entry : root.items())
        add_frame(contents.pages[0], entry.key(), [&] {
            const nlohmann::json &icon = entry.value();
            return untrimmed_frame({pixels_in(icon, "x"), pixels_in(icon, "y"), pixels_in(icon, "width"),
                                    pixels_in(icon, "height")});
        });
    return contents;
}

} // namespace snug::tool::unpack
