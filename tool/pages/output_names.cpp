// A page's mark is words between spaces, of which the first is its version:
//   1 HASH                                   a PNG page with a .json file beside it
//   2 HASH PAGE[VARIANT] each|all ENDING     such as "2 9f3c... 0@2x each .json"
// HASH stands for the atlas's name, because a PNG text chunk holds only Latin-1. A font's page may add
// "font".
#include "pages/output_names.h"

#include "image/png_read.h"
#include "image/webp_write.h"
#include "support/error.h"
#include "support/text.h"

#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <sstream>

namespace snug::tool {
namespace {

const char *ending_of(ImageType type) { return type == ImageType::kPng ? ".png" : ".webp"; }

struct Mark {
    int version = 0;
    std::string hash, page, data_kind = "each", data_ending = ".json", content;

    bool belongs_to(std::string_view name_hash, DataFiles data) const {
        if (hash != name_hash) return false;
        // Without the last word, the data file tells a font; but Phaser's is named as msdf-json's is.
        const bool has_one_file = data_kind == "all";
        const bool is_font =
            content == "font" || (has_one_file && (data_ending == ".fnt" || data_ending == ".xml"));
        return is_font == data.is_font || (data.is_font && has_one_file && data_ending == data.ending);
    }
};

Mark read_mark(const fs::path &file) {
    std::error_code missing;
    Mark mark;
    if (!fs::is_regular_file(file, missing)) return mark;
    std::istringstream words(file.extension() == ".png"    ? read_png_text(file, OutputNames::kPngKeyword)
                             : file.extension() == ".webp" ? read_webp_text(file, OutputNames::kWebpTag)
                                                           : "");
    words >> mark.version >> mark.hash;
    if (mark.version >= 2) words >> mark.page >> mark.data_kind >> mark.data_ending >> mark.content;
    return mark;
}

} // namespace

OutputNames::OutputNames(const fs::path &base, DataFiles data, ImageType image_type)
    : folder_(base.parent_path()), data_(data), image_type_(image_type) {
    const std::string ending = ascii_lower(base.extension().string());
    const bool has_ending =
        ending == ".png" || ending == ".json" || ending == data.ending || ending == ending_of(image_type);
    name_ = (has_ending ? base.stem() : base.filename()).string();
    if (name_.empty() || name_ == "." || name_ == "..")
        throw UsageError("the output needs a name after the folder, such as {}", (base / "atlas").string());
    if (!is_utf8(name_)) throw UsageError("the output's name is not valid UTF-8");
}

OutputNames OutputNames::with_variant(std::string variant) const {
    OutputNames names = *this;
    names.variant_ = std::move(variant);
    return names;
}

std::string OutputNames::stem(size_t page, size_t page_count) const {
    return page_count == 1 ? name_ + variant_ : fmt::format("{}-{}{}", name_, page, variant_);
}

std::string OutputNames::image_name(size_t page, size_t page_count) const {
    return stem(page, page_count) + ending_of(image_type_);
}

std::string OutputNames::data_name(size_t page, size_t page_count) const {
    return stem(page, data_.one_per_page ? page_count : 1).append(data_.ending);
}

std::string OutputNames::name_hash() const {
    return fmt::format("{:016x}", XXH64(name_.data(), name_.size(), 0));
}

std::string OutputNames::mark(size_t page) const {
    return fmt::format("2 {} {}{} {} {}{}", name_hash(), page, variant_, data_.one_per_page ? "each" : "all",
                       data_.ending, data_.is_font ? " font" : "");
}

bool OutputNames::is_page_of_another_atlas(const fs::path &file) const {
    const Mark mark = read_mark(file);
    return mark.version != 0 && !mark.belongs_to(name_hash(), data_);
}

std::optional<EarlierPage> OutputNames::recognise(const fs::path &file) const {
    const std::string file_stem = file.stem().string();
    if (!file_stem.starts_with(name_)) return std::nullopt;
    const char *rest = file_stem.c_str() + name_.size();
    size_t index = 0;
    if (*rest == '-') rest = std::from_chars(rest + 1, file_stem.c_str() + file_stem.size(), index).ptr;
    const OutputNames names = with_variant(rest);
    if (*rest != '\0' && *rest != '@') return std::nullopt;
    if (file_stem != names.stem(0, 1) && file_stem != names.stem(index, 2)) return std::nullopt;

    const Mark mark = read_mark(file);
    const bool is_this_page =
        mark.version == 1 ? *rest == '\0' : mark.page == fmt::format("{}{}", index, rest);
    if (!mark.belongs_to(name_hash(), data_) || !is_this_page ||
        mark.data_ending.find('/') != std::string::npos)
        return std::nullopt;
    const std::string data_stem = mark.data_kind == "each" ? file_stem : names.stem(0, 1);
    return EarlierPage{file, folder_ / (data_stem + mark.data_ending), index, rest};
}

std::vector<EarlierPage> OutputNames::find_earlier_pages() const {
    std::vector<EarlierPage> pages;
    std::error_code no_folder_yet;
    for (const fs::directory_entry &entry :
         fs::directory_iterator(folder_.empty() ? "." : folder_, no_folder_yet))
        if (std::optional<EarlierPage> page = recognise(folder_ / entry.path().filename()))
            pages.push_back(std::move(*page));
    std::ranges::sort(pages, {}, &EarlierPage::image);
    return pages;
}

} // namespace snug::tool
