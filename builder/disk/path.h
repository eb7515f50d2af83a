// A path as text: in UTF-8 and with / between its names, on every system. No disk is asked.
//
// On Windows, std::filesystem::path joins with backslashes, reads narrow text in another encoding, and in
// libstdc++ knows no //server/share.
#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

class Path {
  public:
    Path() = default;
    Path(std::string text) : text_(std::move(text)) {}
    Path(const char *text) : text_(text) {}

    const std::string &string() const { return text_; }
    const char *c_str() const { return text_.c_str(); }
    bool empty() const { return text_.empty(); }

    // "/", or on Windows also "C:/" or "//server/share/". Empty for a relative path.
    std::string_view root() const;
    // What follows the root, without empty names. They point into this path.
    std::vector<std::string_view> names() const;
    // "a" for "a/b" and for "a/". A root is its own parent.
    Path parent_path() const;
    std::string filename() const;
    bool is_root_or_empty() const { return root().size() == text_.size(); }

    // Without doubled slashes.
    Path tidy() const;
    // For a path with a root: also without "." and "..", and without a slash at the end.
    Path normal() const;
    // The way from `base` to here, for two normal paths. Empty if their roots differ.
    Path relative_to(const Path &base) const;

    // `inner` itself if it has a root.
    friend Path operator/(const Path &folder, const Path &inner);
    bool operator==(const Path &) const = default;
    // Name by name, so that a folder's contents follow it.
    std::strong_ordering operator<=>(const Path &other) const;

  private:
    std::string text_;
};

} // namespace snug::tool
