// What an atlas's files are called, and which files on disk an earlier build of it made.
#pragma once

#include "support/files.h"

namespace snug::tool {

class OutputNames {
  public:
    // From "DIR/NAME". An ending of .png or .json is taken off.
    explicit OutputNames(const fs::path &base);

    const fs::path &folder() const { return folder_; }
    // "NAME" for the only page, else "NAME-0" and so on.
    std::string page_stem(size_t page, size_t page_count) const;

    // Each page carries a PNG text chunk that ties it to its atlas's name. A name alone proves nothing:
    // hud-1.png may be a user's sprite, or the only page of another atlas.
    static constexpr std::string_view kMarkKeyword = "snugpack";
    std::string mark() const;
    std::vector<fs::path> find_earlier_pages() const;

  private:
    bool is_page_name(const fs::path &file) const;

    fs::path folder_;
    std::string name_;
};

} // namespace snug::tool
