// What an atlas's files are called, and which files on disk an earlier build of it made.
#pragma once

#include "support/files.h"

namespace snug::tool {

enum class ImageType { kPng, kWebp };

// How the files that describe the pages are named.
struct DataFiles {
    std::string_view ending; // such as ".json"
    bool one_per_page;       // beside its page; else one for all pages
    bool is_font = false;
};

struct EarlierPage {
    fs::path image;
    fs::path data; // the file that described it
    size_t index;
    std::string variant;
};

class OutputNames {
  public:
    // From "DIR/NAME". An ending of .png, .json, or that of the pages or the data files is taken off.
    OutputNames(const fs::path &base, DataFiles data, ImageType image_type = ImageType::kPng);

    // The same atlas at another scale. `variant` is such as "@2x".
    OutputNames with_variant(std::string variant) const;

    const fs::path &folder() const { return folder_; }
    const std::string &name() const { return name_; }
    const std::string &variant() const { return variant_; }
    ImageType image_type() const { return image_type_; }

    // "NAME.png" for the only page, else "NAME-0.png" and so on. A variant stands before the ending.
    std::string image_name(size_t page, size_t page_count) const;
    std::string data_name(size_t page, size_t page_count) const;

    // Each page carries a mark that ties it to its atlas. A name alone proves nothing: hud-1.png may be a
    // user's sprite, a copy, or the only page of another atlas.
    static constexpr std::string_view kPngKeyword = "snugpack";
    static constexpr const char *kWebpTag = "snug";
    std::string mark(size_t page) const;
    // A font and a sheet are two atlases, even under one name.
    bool is_page_of_another_atlas(const fs::path &file) const;
    // Of all variants and image types.
    std::vector<EarlierPage> find_earlier_pages() const;

  private:
    std::string stem(size_t page, size_t page_count) const;
    std::string name_hash() const;
    std::optional<EarlierPage> recognise(const fs::path &file) const;

    fs::path folder_;
    std::string name_;
    std::string variant_;
    DataFiles data_;
    ImageType image_type_;
};

} // namespace snug::tool
