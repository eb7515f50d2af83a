#include "pipelines/sheet/template/file_types.h"

#include "pipelines/sheet/exporters/exporter.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <array>

namespace snug::tool {
namespace {

constexpr auto kTemplateTypes = std::to_array<TemplateType>({
    {".json", Escaping::kJson, {}},
    {".js .mjs .cjs .ts .cs .java .go", Escaping::kJson, kSealInCComment},
    {".py .toml .yaml .yml", Escaping::kJson, kSealInHashComment},
    {".c .h .cc .cpp .hpp", Escaping::kC, kSealInCComment},
    {".lua", Escaping::kLua, kSealInLuaComment},
    {".css", Escaping::kStyleSheet, kSealInCComment},
    {".xml .plist .svg .html", Escaping::kXml, kSealInXmlComment},
    {".csv", Escaping::kCsv, {}},
    {"", Escaping::kText, {}},
});

bool lists_extension(std::string_view list, std::string_view extension) {
    for (size_t end = 0; !list.empty(); list.remove_prefix(std::min(end + 1, list.size()))) {
        end = std::min(list.find(' '), list.size());
        if (list.substr(0, end) == extension) return true;
    }
    return false;
}

} // namespace

std::string template_extension(const std::string &template_name) {
    std::string name = ascii_lower(file_name_of(template_name));
    if (lists_extension(".mustache .mst", extension_of(name))) name.resize(without_extension(name).size());
    std::string extension(extension_of(name));
    if (extension.size() < 2 ||
        extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", 1) != std::string::npos)
        throw UsageError(
            "{}: a template's name must give the extension of its output, in letters and digits, "
            "as atlas.lua.mustache does",
            template_name);
    const auto is_its_folder = [&](const Exporter *format) {
        return format->data.extension == extension && !format->data.inner_extension.empty();
    };
    if (NameSuffix{{}, {}, extension}.is_of_page() || extension.starts_with(".snug") ||
        std::ranges::any_of(exporters(), is_its_folder))
        throw UsageError("{}: snugpack uses {} for other files; give the template another extension",
                         template_name, extension);
    return extension;
}

const TemplateType &template_type(std::string_view extension) {
    for (const TemplateType &type : kTemplateTypes)
        if (lists_extension(type.extensions, extension)) return type;
    return kTemplateTypes.back();
}

} // namespace snug::tool
