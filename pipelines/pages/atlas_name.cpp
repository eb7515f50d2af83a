// A page's mark is words between spaces:
//     2 HASH PAGE[VARIANT] each|all ENDING [font]     such as "2 9f3c... 0@2x each .json"
// 2 is the version. HASH stands for the atlas's name, because a PNG text chunk holds only Latin-1.
#include "pipelines/pages/atlas_name.h"

#include "imaging/encoders.h"
#include "support/hash.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>

namespace snug::tool {
namespace {

constexpr int kMarkVersion = 2;

} // namespace

bool NameSuffix::is_of_page() const {
    return std::ranges::count(encoders(), extension, &Encoder::extension) > 0;
}

std::string NameSuffix::text() const { return (page ? fmt::format("-{}", *page) : "") + variant + extension; }

std::optional<NameSuffix> AtlasName::parse(std::string_view file_name) const {
    const size_t dot = file_name.rfind('.');
    if (!file_name.starts_with(name) || dot == std::string_view::npos || dot < name.size())
        return std::nullopt;
    const char *rest = file_name.data() + name.size();
    NameSuffix suffix{{}, {}, std::string(file_name.substr(dot))};
    if (*rest == '-') rest = std::from_chars(rest + 1, &file_name[dot], suffix.page.emplace()).ptr;
    suffix.variant.assign(rest, &file_name[dot]);
    const std::string &variant = suffix.variant;
    const bool is_scale = variant.size() > 2 && variant.front() == '@' && variant.back() == 'x' &&
                          variant.find_first_not_of("0123456789.", 1) == variant.size() - 1;
    if ((!variant.empty() && !is_scale) || file_name.substr(name.size()) != suffix.text())
        return std::nullopt;
    return suffix;
}

uint64_t AtlasName::owner_of(std::string_view file) const {
    return Hash().add(name).add(is_font).add(file).value();
}

std::vector<std::string> atlas_names_for(std::string_view file_name) {
    std::vector<std::string> names;
    for (const char start_of_suffix : {'.', '@', '-'}) {
        const AtlasName atlas{{}, std::string(file_name.substr(0, file_name.rfind(start_of_suffix)))};
        if (atlas.parse(file_name)) names.push_back(atlas.name);
    }
    return names;
}

PageMark::PageMark(const AtlasName &atlas, const NameSuffix &suffix)
    : name_hash(fmt::format("{:016x}", XXH64(atlas.name.data(), atlas.name.size(), 0))),
      page(fmt::format("{}{}", suffix.page.value_or(0), suffix.variant)), is_font(atlas.is_font) {}

std::optional<PageMark> PageMark::parse(const std::string &text) {
    std::istringstream words(text);
    int version = 0;
    PageMark mark;
    std::string data_kind, content;
    words >> version >> mark.name_hash >> mark.page >> data_kind >> mark.data_extension >> content;
    mark.has_own_data = data_kind == "each";
    mark.is_font = content == "font";
    return version == kMarkVersion ? std::optional(mark) : std::nullopt;
}

std::string PageMark::text() const {
    return fmt::format("{} {} {} {} {}{}", kMarkVersion, name_hash, page, has_own_data ? "each" : "all",
                       data_extension, is_font ? " font" : "");
}

bool PageMark::is_of(const AtlasName &atlas, const NameSuffix &suffix) const {
    const PageMark expected(atlas, suffix);
    return name_hash == expected.name_hash && page == expected.page && is_font == expected.is_font;
}

bool is_marked_page(const ImageFile &image, std::string_view file_name) {
    const std::string &mark = image.tags().mark;
    const std::optional<PageMark> parsed = mark.empty() ? std::nullopt : PageMark::parse(mark);
    if (!parsed) return false;
    const auto is_its_atlas = [&](const std::string &name) {
        const AtlasName atlas{{}, name, parsed->is_font};
        return parsed->is_of(atlas, *atlas.parse(file_name));
    };
    return std::ranges::any_of(atlas_names_for(file_name), is_its_atlas) || image.is_untouched_png();
}

} // namespace snug::tool
