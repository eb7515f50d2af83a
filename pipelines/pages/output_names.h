// What a build calls an atlas's files, and how it marks them as its own.
#pragma once

#include "imaging/encoders.h"
#include "pipelines/pages/atlas_name.h"
#include "pipelines/pages/seal.h"

namespace snug::tool {

// The files that describe the pages.
struct DataFiles {
    std::string_view extension; // such as ".json"
    bool one_per_page;          // beside its page; else one for all pages
    std::optional<SealPlace> seal;
    std::string_view inner_extension{};  // if the name is that of a folder: of the files in it
    std::string_view second_extension{}; // of a further file, if the format has two
};

// A page as a data file's seal lists it.
struct DescribedPage {
    std::string image_name;
    std::optional<uint64_t> pixel_hash;
};

class OutputNames {
  public:
    // From "DIR/NAME". An extension of .png, .json, or that of the pages or the data files is taken off.
    OutputNames(const std::string &base, DataFiles data, const Encoder &encoder, bool is_font = false);

    // The same atlas at another scale. `variant` is such as "@2x".
    OutputNames with_variant(std::string variant) const;
    // The pages of its companion maps. `suffix` is such as "_n".
    OutputNames with_companion(std::string suffix) const;

    const AtlasName &atlas() const { return atlas_; }
    const std::string &variant() const { return variant_; }

    // "NAME.png" for the only page, else "NAME-0.png" and so on. A variant stands before the extension.
    std::string image_name(size_t page, size_t page_count) const;
    std::string data_name(size_t page, size_t page_count) const;

    std::string mark(size_t page) const;
    // `name` is the file's path below the atlas's folder.
    NamedBuffer sealed_data_file(const std::string &name, std::string text,
                                 std::span<const DescribedPage> pages) const;

  private:
    std::string file_name(size_t page, size_t page_count, std::string_view extension,
                          const std::string &companion) const;

    AtlasName atlas_;
    std::string variant_, companion_;
    DataFiles data_;
    std::string_view image_extension_;
};

} // namespace snug::tool
