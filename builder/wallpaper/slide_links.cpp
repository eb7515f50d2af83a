#include "builder/wallpaper/slide_links.h"

#include "support/hash.h"
#include "support/names.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

constexpr std::string_view kSlideLinksPrefix = "slides-";

} // namespace

Path slide_links_folder(const Path &parent, std::span<const std::string> pictures) {
    Hash hash;
    for (const std::string &picture : pictures) hash.add(std::string_view(picture));
    return parent / fmt::format("{}{:016x}", kSlideLinksPrefix, hash.value());
}

void make_slide_links(const Path &folder, std::span<const std::string> pictures) {
    // An earlier install of the same pictures has made them already.
    const auto has_failed = [](std::error_code cause) { return cause && cause != std::errc::file_exists; };
    if (const std::error_code cause = create_folder(folder); has_failed(cause))
        throw_cannot("create", folder, cause);
    for (size_t i = 0; i < pictures.size(); ++i) {
        // Plasma goes by the extension.
        const Path link = folder / fmt::format("{}{}", i, extension_of(pictures[i]));
        if (const std::error_code cause = create_link(link, pictures[i]); has_failed(cause))
            throw_cannot("create the link", link, cause);
    }
}

void remove_slide_links_folder(const Path &folder) {
    if (read_link(folder)) return;
    for (const std::string &name : list_folder_names(folder))
        if (read_link(folder / name)) (void)remove_file(folder / name);
    if (look_at(folder).type == FileType::kFolder) (void)remove_file(folder);
}

void remove_slide_links(const Path &parent, const Path &kept) {
    for (const std::string &name : list_folder_names(parent))
        if (name.starts_with(kSlideLinksPrefix) && name != kept.filename())
            remove_slide_links_folder(parent / name);
}

} // namespace snug::tool
