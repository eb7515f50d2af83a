#include "sheet/output_names.h"

#include "image/png_read.h"
#include "support/error.h"
#include "support/text.h"

#include <xxhash.h>

namespace snug::tool {

OutputNames::OutputNames(const fs::path &base) : folder_(base.parent_path()) {
    const std::string ending = ascii_lower(base.extension().string());
    name_ = (ending == ".png" || ending == ".json" ? base.stem() : base.filename()).string();
    if (name_.empty() || name_ == "." || name_ == "..")
        throw UsageError("-o needs a name after the folder, such as {}", (base / "atlas").string());
    if (!is_utf8(name_)) throw UsageError("the name after -o is not valid UTF-8");
}

std::string OutputNames::page_stem(size_t page, size_t page_count) const {
    return page_count == 1 ? name_ : fmt::format("{}-{}", name_, page);
}

// A hash, because the chunk holds only Latin-1. The leading number is the mark's version.
std::string OutputNames::mark() const {
    return fmt::format("1 {:016x}", XXH64(name_.data(), name_.size(), 0));
}

bool OutputNames::is_page_name(const fs::path &file) const {
    const std::string stem = file.stem().string();
    if (file.extension() != ".png" || !stem.starts_with(name_)) return false;
    const std::string_view rest = std::string_view(stem).substr(name_.size());
    return rest.empty() || (rest.size() > 1 && rest[0] == '-' &&
                            rest.find_first_not_of("0123456789", 1) == std::string_view::npos);
}

std::vector<fs::path> OutputNames::find_earlier_pages() const {
    std::vector<fs::path> pages;
    std::error_code no_folder_yet;
    for (const fs::directory_entry &entry :
         fs::directory_iterator(folder_.empty() ? "." : folder_, no_folder_yet))
        if (is_page_name(entry.path()) && entry.is_regular_file() &&
            read_png_text(entry.path(), kMarkKeyword) == mark())
            pages.push_back(folder_ / entry.path().filename());
    return pages;
}

} // namespace snug::tool
