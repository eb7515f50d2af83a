#include "pipelines/pages/output_names.h"

#include "support/error.h"
#include "support/names.h"
#include "support/text.h"

namespace snug::tool {

OutputNames::OutputNames(const std::string &base, DataFiles data, const Encoder &encoder, bool is_font)
    : atlas_{folder_of(base), file_name_of(base), is_font}, data_(data), image_extension_(encoder.extension) {
    const std::string extension = ascii_lower(extension_of(atlas_.name));
    if (extension == ".png" || extension == ".json" || extension == data.extension ||
        extension == image_extension_)
        atlas_.name.resize(atlas_.name.size() - extension.size());
    if (atlas_.name.empty() || atlas_.name == "." || atlas_.name == "..")
        throw UsageError("the output needs a name after the folder, such as {}", in_folder(base, "atlas"));
    if (!is_utf8(atlas_.name)) throw UsageError("the output's name is not valid UTF-8");
}

OutputNames OutputNames::with_variant(std::string variant) const {
    OutputNames names = *this;
    names.variant_ = std::move(variant);
    return names;
}

OutputNames OutputNames::with_companion(std::string suffix) const {
    OutputNames names = *this;
    names.companion_ = std::move(suffix);
    return names;
}

std::string OutputNames::file_name(size_t page, size_t page_count, std::string_view extension,
                                   const std::string &companion) const {
    return atlas_.name + NameSuffix{page_count == 1 ? std::nullopt : std::optional(page), variant_,
                                    std::string(extension), companion}
                             .text();
}

std::string OutputNames::image_name(size_t page, size_t page_count) const {
    return file_name(page, page_count, image_extension_, companion_);
}

std::string OutputNames::data_name(size_t page, size_t page_count) const {
    return file_name(page, data_.one_per_page ? page_count : 1, data_.extension, {});
}

std::string OutputNames::mark(size_t page) const {
    PageMark mark(atlas_, {page, variant_, {}, companion_});
    mark.has_own_data = data_.one_per_page;
    mark.data_extension = data_.extension;
    return mark.text();
}

NamedBuffer OutputNames::sealed_data_file(const std::string &name, std::string text,
                                          std::span<const DescribedPage> pages) const {
    NamedBuffer file{atlas_.folder + name, std::move(text)};
    std::vector<SealedPicture> pictures;
    for (const auto &[image_name, pixel_hash] : pages)
        pictures.push_back({image_name.substr(atlas_.name.size()), pixel_hash});
    const std::optional<SealPlace> place =
        name.ends_with(kSealFileExtension) ? kSealInHashComment : data_.seal;
    if (place) add_seal(file, *place, atlas_.owner_of(name), pictures);
    return file;
}

} // namespace snug::tool
