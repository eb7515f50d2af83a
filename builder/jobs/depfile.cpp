#include "builder/jobs/depfile.h"

#include "support/error.h"

#include <algorithm>
#include <sstream>

namespace snug::tool {
namespace {

// No spelling of these means the same to Make and to Ninja. Make takes NAME(MEMBER) for part of an archive.
bool can_be_spelt(const Path &path) {
    constexpr std::string_view kUnspellable = "\"%&'*;<=>?[\\]^`|";
    const auto is_unspellable = [&](char c) {
        return uint8_t(c) < ' ' || kUnspellable.find(c) != std::string_view::npos;
    };
    return std::ranges::none_of(path.string(), is_unspellable) && !path.string().ends_with(')');
}

std::string make_word(const Path &path) {
    // Make and Ninja both know a drive's colon, but not all their releases know an escaped one.
    const size_t drive = path.root().ends_with(":/") ? 2 : 0;
    std::string word = path.string().substr(0, drive);
    for (const char c : path.tidy().string().substr(drive)) {
        if (c == ' ' || c == '#' || c == ':') word += '\\';
        if (c == '$') word += '$';
        word += c;
    }
    return word;
}

std::string print_rules(const std::string &target, const std::vector<std::string> &words) {
    std::string rule = target + ":";
    std::string empty_rules;
    for (const std::string &word : words) {
        rule += " \\\n  " + word;
        empty_rules += word + ":\n";
    }
    return rule + "\n" + empty_rules;
}

} // namespace

std::string print_depfile(const Path &target, std::vector<Path> prerequisites, Notices &notices) {
    if (!can_be_spelt(target))
        throw Error("{}: a depfile cannot have a target with this name", target.string());
    if (const auto odd = std::ranges::find_if_not(prerequisites, can_be_spelt); odd != prerequisites.end()) {
        notices.remark(
            fmt::format("{}: a depfile cannot hold this name, so the atlas will always count as stale",
                        odd->string()),
            odd->string());
        std::erase_if(prerequisites, std::not_fn(can_be_spelt));
        prerequisites.emplace_back(target.string() + ".never-made");
    }
    std::vector<std::string> words(prerequisites.size());
    std::ranges::transform(prerequisites, words.begin(), make_word);
    return print_rules(make_word(target), words);
}

bool is_own_depfile(std::string_view text) {
    std::vector<std::string> words;
    std::istringstream lines{std::string(text)};
    for (std::string line; std::getline(lines, line);)
        if (line.ends_with(':')) words.push_back(line.substr(0, line.size() - 1));
    return !words.empty() && text == print_rules(std::string(text.substr(0, text.find(": \\\n"))), words);
}

} // namespace snug::tool
