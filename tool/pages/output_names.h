// What a build calls an atlas's files, and how it marks them as its own.
#pragma once

#include "output/seal.h"
#include "pages/atlas_name.h"

namespace snug::tool {

enum class ImageType { kPng, kWebp };

// The files that describe the pages.
struct DataFiles {
    std::string_view ending; // such as ".json"
    bool one_per_page;       // beside its page; else one for all pages
    std::optional<SealPlace> seal;
};

// A page as a data file's seal lists it.
struct DescribedPage {
    std::string image_name;
    std::optional<uint64_t> pixel_hash;
};

class OutputNames {
  public:
    // From "DIR/NAME". An ending of .png, .json, or that of the pages or the data files is taken off.
    OutputNames(const fs::path &base, DataFiles data, ImageType image_type, bool is_font = false);

    // The same atlas at another scale. `variant` is such as "@2x".
    OutputNames with_variant(std::string variant) const;

    const AtlasName &atlas() const { return atlas_; }
    const std::string &variant() const { return variant_; }
    ImageType image_type() const { return image_type_; }

    // "NAME.png" for the only page, else "NAME-0.png" and so on. A variant stands before the ending.
    std::string image_name(size_t page, size_t page_count) const;
    std::string data_name(size_t page, size_t page_count) const;

    std::string mark(size_t page) const;
    // `name` is the file's path below the atlas's folder.
    OutputFile sealed_data_file(const std::string &name, std::string text,
                                std::span<const DescribedPage> pages) const;

  private:
    std::string file_name(size_t page, size_t page_count, std::string_view ending) const;

    AtlasName atlas_;
    std::string variant_;
    DataFiles data_;
    ImageType image_type_;
};

} // namespace snug::tool
