// A page's mark is words between spaces:
//     2 HASH PAGE[VARIANT][COMPANION] each|all ENDING [font]   such as "2 9f3c... 0@2x each .json"
// 2 is the version. HASH stands for the atlas's name, because a PNG text chunk holds only Latin-1.
#include "pipelines/pages/atlas_name.h"

#include "imaging/encoders.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/names.h"

#include <algorithm>
#include <charconv>
#include <sstream>

namespace snug::tool {
namespace {

constexpr int kMarkVersion = 2;

// Such as "@2x"; empty if it starts with none.
std::string_view variant_at_start(std::string_view text) {
    const size_t end = text.find_first_not_of("0123456789.", 1);
    const bool is_scale = text.starts_with('@') && end > 1 && end < text.size() && text[end] == 'x';
    return text.substr(0, is_scale ? end + 1 : 0);
}

// Such as "@Inter-Bold-24", for the data file of one of several fonts on the same pages.
bool is_font_variant(std::string_view text) {
    constexpr std::string_view kAllowed = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    return text.size() > 1 && text[0] == '@' && text.find_first_not_of(kAllowed, 1) == std::string_view::npos;
}

void add_atlas_names(std::string_view file_name, std::string_view plain_name,
                     std::vector<std::string> &names) {
    for (const char start_of_suffix : {'.', '@', '-'}) {
        const AtlasName atlas{{}, std::string(plain_name.substr(0, plain_name.rfind(start_of_suffix)))};
        if (atlas.parse(file_name)) names.push_back(atlas.name);
    }
}

} // namespace

bool NameSuffix::is_of_page() const {
    return std::ranges::count(encoders(), extension, &Encoder::extension) > 0;
}

std::string NameSuffix::text() const {
    return (page ? fmt::format("-{}", *page) : "") + variant + companion + extension;
}

bool is_companion_suffix(std::string_view text) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto may_follow = [&](char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '_'; };
    return text.size() > 1 && text.find_first_of("_-.") == 0 && is_letter(text[1]) &&
           std::ranges::all_of(text.substr(2), may_follow);
}

std::optional<NameSuffix> AtlasName::parse(std::string_view file_name) const {
    const size_t dot = file_name.rfind('.');
    if (!file_name.starts_with(name) || dot == std::string_view::npos || dot < name.size())
        return std::nullopt;
    std::string_view rest = file_name.substr(name.size(), dot - name.size());
    NameSuffix suffix{{}, {}, std::string(file_name.substr(dot))};
    if (rest.starts_with('-') && !is_companion_suffix(rest)) {
        const char *end = std::from_chars(rest.data() + 1, &file_name[dot], suffix.page.emplace()).ptr;
        rest.remove_prefix(size_t(end - rest.data()));
    }
    suffix.variant = is_font && !suffix.page && !suffix.is_of_page() && is_font_variant(rest)
                         ? rest
                         : variant_at_start(rest);
    rest.remove_prefix(suffix.variant.size());
    if (is_companion_suffix(rest) && suffix.is_of_page()) suffix.companion = rest;
    return file_name.substr(name.size()) == suffix.text() ? std::optional(suffix) : std::nullopt;
}

uint64_t AtlasName::owner_of(std::string_view file) const {
    return Hash().add(name).add(is_font).add(file).value();
}

std::vector<std::string> atlas_names_for(std::string_view file_name) {
    std::vector<std::string> names;
    add_atlas_names(file_name, file_name, names);
    const std::string_view stem = file_name.substr(0, file_name.rfind('.'));
    for (size_t cut = 1; cut < stem.size(); ++cut)
        if (is_companion_suffix(stem.substr(cut)))
            add_atlas_names(file_name, std::string(stem.substr(0, cut)) + ".", names);
    return names;
}

PageMark::PageMark(const AtlasName &atlas, const NameSuffix &suffix)
    : name_hash(fmt::format("{:016x}", XXH64(atlas.name.data(), atlas.name.size(), 0))),
      page(fmt::format("{}{}{}", suffix.page.value_or(0), suffix.variant, suffix.companion)),
      is_font(atlas.is_font) {}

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

std::optional<PageMark> read_page_mark(const Reader &reader, const std::string &name) try {
    const auto encoder = std::ranges::find(encoders(), extension_of(name), &Encoder::extension);
    if (encoder == encoders().end() || !(*encoder)->read_mark || !reader.identify(name))
        return PageMark::parse(read_tags(reader, name).mark);
    std::array<char, 1024> start{};
    return PageMark::parse((*encoder)->read_mark({start.data(), reader.open(name)->read(start)}));
} catch (const Error &) {
    return std::nullopt;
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
