#include "pipelines/collage/settings.h"
#include "pipelines/font/settings.h"
#include "pipelines/sheet/settings.h"
#include "support/error.h"

#include <gtest/gtest.h>

namespace snug::test {
namespace {

std::string other_value(const tool::Setting &setting) {
    const std::map<std::string, std::string> lists{
        {"X,Y", "1,0"}, {"L,T,R,B", "1,2,3,4"}, {"COLOUR", "123456"}};
    if (setting.type == tool::ValueType::kSwitch) return setting.print() == "true" ? "false" : "true";
    if (setting.type == tool::ValueType::kChoice) return setting.choices.back();
    const std::map<std::string, std::string> by_name{
        {"axis", "wght=700"}, {"companion", "_n"}, {"dpi", "72"}, {"monitors", "9x9+0+0"}};
    if (by_name.contains(setting.name)) return by_name.at(setting.name);
    return lists.contains(setting.value_name) ? lists.at(setting.value_name) : "3";
}

// A row that the hash missed would leave a stale atlas.
template <class Settings>
void check_hash_of_each_row(void (*add_settings)(tool::SettingTable &, Settings &)) {
    Settings usual;
    tool::SettingTable rows;
    add_settings(rows, usual);
    std::set<uint64_t> hashes{rows.hash()};
    for (const tool::Setting &row : rows.rows()) {
        Settings settings;
        tool::SettingTable table;
        add_settings(table, settings);
        table.set(row.name, {other_value(row)});
        EXPECT_EQ(hashes.insert(table.hash()).second, row.name != "threads") << row.name;
    }
}

TEST(Settings, EachChangesTheHashButTheThreads) {
    check_hash_of_each_row(tool::add_sheet_settings);
    check_hash_of_each_row(tool::font::add_font_settings);
    check_hash_of_each_row(tool::add_collage_settings);
}

TEST(Settings, TheHashFollowsValuesAndNotSpellings) {
    tool::SheetSettings settings;
    tool::SettingTable table;
    add_sheet_settings(table, settings);
    const uint64_t usual = table.hash();
    table.set("gap", {"02"});
    table.set("no-trim", {"false"});
    table.set("format", {"JSON-Hash"});
    EXPECT_EQ(table.hash(), usual);
}

TEST(Settings, RivalsExcludeEachOtherOnlyWhileOn) {
    tool::SheetSettings settings;
    tool::SettingTable table;
    add_sheet_settings(table, settings);
    table.set("bleed", {"false"});
    table.set("premultiply", {"true"});
    EXPECT_THROW(table.set("bleed", {"true"}), tool::UsageError);
    EXPECT_TRUE(settings.pages.premultiply && !settings.pages.bleed);
}

} // namespace
} // namespace snug::test
