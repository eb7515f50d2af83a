#include "sheet/depfile.h"

#include "support/error.h"

namespace snug::tool {
namespace {

std::string make_word(const fs::path &path) {
    std::string word;
    for (const char c : path.native()) {
        if (uint8_t(c) < ' ' || c == '\\')
            throw Error("{}: a depfile cannot hold a name with a control character or a backslash",
                        path.string());
        if (c == ' ' || c == '#' || c == ':') word += '\\';
        if (c == '$') word += '$';
        word += c;
    }
    return word;
}

} // namespace

std::string print_depfile(const fs::path &target, std::span<const fs::path> prerequisites) {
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
