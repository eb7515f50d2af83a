#include "pages/output_names.h"

#include "support/error.h"
#include "support/text.h"

namespace snug::tool {
namespace {

const char *ending_of(ImageType type) { return type == ImageType::kPng ? ".png" : ".webp"; }

} // namespace

OutputNames::OutputNames(const fs::path &base, DataFiles data, ImageType image_type, bool is_font)
    : data_(data), image_type_(image_type) {
    const std::string ending = ascii_lower(base.extension().string());
    const bool has_ending =
        ending == ".png" || ending == ".json" || ending == data.ending || ending == ending_of(image_type);
    atlas_ = {base.parent_path(), (has_ending ? base.stem() : base.filename()).string(), is_font};
    if (atlas_.name.empty() || atlas_.name == "." || atlas_.name == "..")
        throw UsageError("the output needs a name after the folder, such as {}", (base / "atlas").string());
    if (!is_utf8(atlas_.name)) throw UsageError("the output's name is not valid UTF-8");
}

OutputNames OutputNames::with_variant(std::string variant) const {
    OutputNames names = *this;
    names.variant_ = std::move(variant);
    return names;
}

std::string OutputNames::file_name(size_t page, size_t page_count, std::string_view ending) const {
    return atlas_.name +
           NameSuffix{page_count == 1 ? std::nullopt : std::optional(page), variant_, std::string(ending)}
               .text();
}

std::string OutputNames::image_name(size_t page, size_t page_count) const {
    return file_name(page, page_count, ending_of(image_type_));
}

std::string OutputNames::data_name(size_t page, size_t page_count) const {
    return file_name(page, data_.one_per_page ? page_count : 1, data_.ending);
}

std::string OutputNames::mark(size_t page) const {
    PageMark mark(atlas_, {page, variant_, {}});
    mark.has_own_data = data_.one_per_page;
    mark.data_ending = data_.ending;
    return mark.text();
}

OutputFile OutputNames::sealed_data_file(const std::string &name, std::string text,
                                         std::span<const DescribedPage> pages) const {
    OutputFile file{atlas_.folder / name, std::move(text)};
    std::vector<SealedPicture> pictures;
    for (const auto &[image_name, pixel_hash] : pages)
        pictures.push_back({image_name.substr(atlas_.name.size()), pixel_hash});
    if (data_.seal) add_seal(file, *data_.seal, atlas_.owner_of(name), pictures);
    return file;
}

} // namespace snug::tool
