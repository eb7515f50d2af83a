#include "builder/disk/path.h"

#include "builder/disk/platform.h"
#include "support/text.h"

#include <algorithm>

namespace snug::tool {
namespace {

size_t windows_root_size(std::string_view text) {
    const bool has_drive =
        text.size() > 1 && text[1] == ':' && (text[0] | 0x20) >= 'a' && (text[0] | 0x20) <= 'z';
    if (has_drive) return text.substr(2).starts_with('/') ? 3 : 2;
    if (text.size() < 3 || !text.starts_with("//") || text[2] == '/') return 0;
    const size_t after_server = std::min(text.find('/', 2), text.size());
    return std::min(text.find('/', after_server + 1), text.size() - 1) + 1;
}

Path joined(std::string_view root, std::span<const std::string_view> names) {
    std::string text(root);
    for (const std::string_view name : names)
        text.append(text.empty() || text.ends_with('/') ? "" : "/").append(name);
    return text;
}

} // namespace

std::string_view Path::root() const {
    const size_t size = has_windows_paths() ? windows_root_size(text_) : 0;
    return std::string_view(text_).substr(0, size > 0 ? size : size_t{text_.starts_with('/')});
}

std::vector<std::string_view> Path::names() const {
    std::vector<std::string_view> parts = split(std::string_view(text_).substr(root().size()), '/');
    std::erase(parts, "");
    return parts;
}

Path Path::parent_path() const {
    const size_t slash = text_.rfind('/');
    const size_t end = slash == std::string::npos ? 0 : text_.find_last_not_of('/', slash) + 1;
    return text_.substr(0, std::max(end, root().size()));
}

std::string Path::filename() const { return text_.substr(std::max(text_.rfind('/') + 1, root().size())); }

Path Path::tidy() const {
    std::vector<std::string_view> parts = names();
    if (text_.ends_with('/')) parts.emplace_back();
    return joined(root(), parts);
}

Path Path::normal() const {
    std::vector<std::string_view> kept;
    for (const std::string_view name : names()) {
        if (name == ".." && !kept.empty()) kept.pop_back();
        if (name != ".." && name != ".") kept.push_back(name);
    }
    return joined(root(), kept);
}

Path Path::relative_to(const Path &base) const {
    if (root() != base.root()) return {};
    const std::vector<std::string_view> to = names(), from = base.names();
    const auto [down, up] = std::ranges::mismatch(to, from);
    std::vector<std::string_view> way(size_t(from.end() - up), "..");
    way.insert(way.end(), down, to.end());
    return way.empty() ? "." : joined("", way);
}

Path operator/(const Path &folder, const Path &inner) {
    if (folder.empty() || !inner.root().empty()) return inner;
    return folder.text_ + (folder.text_.ends_with('/') ? "" : "/") + inner.text_;
}

std::strong_ordering Path::operator<=>(const Path &other) const {
    const auto [own, others] = std::ranges::mismatch(text_, other.text_);
    if (own == text_.end() || others == other.text_.end()) return text_.size() <=> other.text_.size();
    const auto rank = [](char c) { return c == '/' ? -1 : int{uint8_t(c)}; };
    return rank(*own) <=> rank(*others);
}

} // namespace snug::tool
