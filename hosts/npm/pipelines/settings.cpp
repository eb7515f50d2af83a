// The tables of settings, from which a form or the package's types are made.
#include "pipelines/collage/settings.h"
#include "hosts/npm/pipelines/exchange.h"
#include "imaging/importers.h"
#include "pipelines/font/settings.h"
#include "pipelines/sheet/settings.h"
#include "pipelines/unpack/unpack.h"
#include "support/text.h"

namespace snug::npm {
namespace {

Json describe_table(const tool::SettingTable &table) {
    constexpr std::array kTypes{"switch", "integer", "number", "choice", "size", "numbers", "text", "path"};
    Json rows = Json::array();
    for (const tool::Setting &row : table.rows()) {
        Json rivals = Json::array();
        for (const tool::Setting &other : table.rows())
            if (row.is_rival_of(other)) rivals.push_back(other.name);
        rows.push_back({{"key", row.name},
                        {"type", kTypes[size_t(row.type)]},
                        {"help", row.help},
                        {"group", row.group},
                        {"valueName", row.value_name},
                        {"default", row.type == tool::ValueType::kSwitch ? row.print() : row.default_text},
                        {"low", row.low},
                        {"high", row.high},
                        {"choices", row.choices},
                        {"excludes", std::move(rivals)},
                        {"condition", row.condition},
                        {"appliesTo", row.applies_to},
                        {"isList", row.is_list},
                        {"isRequired", row.is_required},
                        {"changesOutput", row.changes_output}});
    }
    return rows;
}

template <class Settings> Json describe_all(void (*add)(tool::SettingTable &, Settings &)) {
    Settings settings;
    tool::SettingTable table;
    add(table, settings);
    return describe_table(table);
}

// Only of those types that need no further library.
std::vector<std::string_view> artwork_extensions() {
    std::vector<std::string_view> all;
    for (const tool::Importer *importer : tool::importers())
        if (importer->is_artwork && !importer->library)
            std::ranges::copy(tool::split(importer->extensions, ' '), std::back_inserter(all));
    return all;
}

} // namespace

Json describe_settings(const Json & /*request*/) {
    tool::SpriteSettings sprite;
    tool::ListedAnimation animation;
    return {{"sheet", describe_all(tool::add_sheet_settings)},
            {"sprite", describe_table(sprite_settings(sprite))},
            {"animation", describe_table(animation_settings(animation))},
            {"font", describe_all(tool::font::add_font_settings)},
            {"collage", describe_all(tool::add_collage_settings)},
            {"unpack", describe_all(tool::unpack::add_unpack_settings)},
            {"imageExtensions", tool::image_extensions()},
            {"artworkExtensions", artwork_extensions()},
            {"unreadImageExtensions", tool::unread_image_extensions()}};
}

} // namespace snug::npm
