#include "builder/wallpaper/record.h"

#include "builder/wallpaper/gsettings.h"
#include "support/error.h"
#include "support/xml.h"

namespace snug::tool {
namespace {

constexpr int kRecordVersion = 2; // 1 knew only GNOME, and names no store
constexpr size_t kMaxRecordBytes = size_t{1} << 20;

} // namespace

std::string print_record(std::span<const ChangedSetting> settings) {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("snugpack-wallpaper");
    root.append_attribute("version") = kRecordVersion;
    for (const ChangedSetting &setting : settings) {
        pugi::xml_node node = root.append_child("setting");
        node.append_attribute("store") = setting.store.c_str();
        node.append_attribute("key") = setting.key.c_str();
        node.append_attribute("before") = setting.before.c_str();
        node.append_attribute("installed") = setting.installed.c_str();
    }
    return print_xml(document);
}

std::vector<ChangedSetting> read_record(Stream &source) {
    const std::string bytes = source.read_all(kMaxRecordBytes);
    pugi::xml_document document;
    const bool is_parsed = document.load_buffer(bytes.data(), bytes.size());
    const pugi::xml_node root = document.child("snugpack-wallpaper");
    const int version = root.attribute("version").as_int();
    if (!is_parsed || version < 1 || version > kRecordVersion)
        throw Error(
            "{}: this record of the earlier wallpaper is damaged, or from a later snugpack; remove it",
            source.name());
    std::vector<ChangedSetting> settings;
    for (const pugi::xml_node node : root.children("setting"))
        settings.push_back({version == 1 ? kGnomeSchema : node.attribute("store").value(),
                            node.attribute("key").value(), node.attribute("before").value(),
                            node.attribute("installed").value()});
    return settings;
}

} // namespace snug::tool
