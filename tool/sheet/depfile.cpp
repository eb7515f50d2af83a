#include "sheet/depfile.h"

#include "support/error.h"

#include <algorithm>

namespace snug::tool {
namespace {

// No spelling of these means the same to Make and to Ninja. Make takes NAME(MEMBER) for part of an archive.
bool can_be_spelt(const fs::path &path) {
    constexpr std::string_view kUnspellable = "\"%&'*;<=>?[\\]^`|";
    const auto is_unspellable = [&](char c) {
        return uint8_t(c) < ' ' || kUnspellable.find(c) != std::string_view::npos;
    };
    return std::ranges::none_of(path.native(), is_unspellable) && !path.native().ends_with(')');
}

std::string make_word(const fs::path &path) {
    std::string word;
    for (const char c : path.native()) {
        if (c == ' ' || c == '#' || c == ':') word += '\\';
        if (c == '$') word += '$';
        word += c;
    }
    return word;
}

} // namespace

std::string print_depfile(const fs::path &target, std::vector<fs::path> prerequisites, Notices &notices) {
    if (!can_be_spelt(target))
        throw Error("{}: a depfile cannot have a target with this name", target.string());
    if (const auto odd = std::ranges::find_if_not(prerequisites, can_be_spelt); odd != prerequisites.end()) {
        notices.push_back(fmt::format(
            "{}: a depfile cannot hold this name, so the atlas will always count as stale", odd->string()));
        std::erase_if(prerequisites, std::not_fn(can_be_spelt));
        prerequisites.emplace_back(target.native() + ".never-made");
    }
    std::string rule = make_word(target) + ":";
    std::string empty_rules;
    for (const fs::path &path : prerequisites) {
        const std::string word = make_word(path);
        rule += " \\\n  " + word;
        empty_rules += word + ":\n";
    }
    return rule + "\n" + empty_rules;
}

} // namespace snug::tool
