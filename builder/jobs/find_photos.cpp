#include "builder/jobs/find_photos.h"

#include "builder/disk/walk.h"
#include "imaging/importers.h"
#include "support/error.h"
#include "support/names.h"
#include "support/text.h"

#include <algorithm>
#include <map>
#include <set>

namespace snug::tool {
namespace {

constexpr size_t kMaxPhotos = 1'000'000;

std::string photo_titles(const PhotoSearch &search, std::string_view conjunction) {
    return search.takes_only_built_in ? built_in_titles(conjunction) : importer_titles(conjunction);
}

// The JPEG is quicker to read, and needs no library.
void pair_second_forms(const std::vector<std::string> &files, FoundPhotos &list) {
    std::map<std::string_view, std::string_view> first_by_stem;
    for (const bool is_built_in : {true, false})
        for (const std::string &file : files) {
            if (has_image_extension(file) != is_built_in) continue;
            const auto [first, is_new] = first_by_stem.emplace(without_extension(file), file);
            if (!is_new && !is_built_in) list.first_forms.emplace(file, first->second);
        }
}

void list_folder(const std::string &folder, const PhotoSearch &search, FoundPhotos &list) {
    std::vector<std::string> files;
    const Walk walk = walk_folder(folder, search.recursive, [&](WalkedFile file) {
        const Importer *importer = importer_for_name(file.name);
        if (importer && (search.takes_only_built_in ? importer->is_built_in_image() : !importer->is_artwork))
            files.push_back(std::move(file.path));
        else if (has_unread_image_extension(file.name))
            list.skipped.push_back(
                {file.path, fmt::format("only {} can be read", photo_titles(search, "and"))});
        if (files.size() + list.files.size() + list.skipped.size() > kMaxPhotos)
            throw Error("{}: there are more than {} images, which is the limit", folder, kMaxPhotos);
    });
    std::ranges::sort(files, is_naturally_less);
    pair_second_forms(files, list);
    std::ranges::move(files, std::back_inserter(list.files));
    for (const std::string &fault : walk.faults)
        list.skipped.push_back(SkippedFile::from_message(fault.substr(0, fault.rfind(": cannot ")), fault));
}

} // namespace

Setting &add_photo_search(SettingTable &table, PhotoSearch &search) {
    table.add_switch("recursive", search.recursive, "Search subfolders");
    return table
        .add_paths("inputs", search.paths,
                   photo_titles(search, "and") + " files, and folders to search for them")
        .as_argument("PATH");
}

FoundPhotos find_photos(const PhotoSearch &search) {
    FoundPhotos list;
    for (const std::string &path : search.paths) {
        const FileFacts facts = look_at(path);
        if (facts.why_missing) throw Error("{}: cannot open: {}", path, facts.why_missing.message());
        if (facts.type == FileType::kFolder) {
            list_folder(path, search, list);
        } else if (facts.type == FileType::kOther) {
            list.skipped.push_back({path, "it is a pipe or a device, not a file"});
        } else {
            list.files.push_back(path);
        }
    }
    std::set<FileIdentity> seen;
    std::erase_if(list.files, [&](const std::string &file) {
        const std::optional<FileIdentity> identity = identity_of(file);
        return identity && !seen.insert(*identity).second;
    });
    std::ranges::sort(list.skipped, {}, &SkippedFile::file);
    return list;
}

void throw_no_photos(const PhotoSearch &search, std::span<const SkippedFile> skipped) {
    std::string lines;
    for (const auto &[file, why] : skipped) lines += fmt::format("{}: {}\n", file, why);
    throw Error("{}{}: no readable {} image", lines,
                search.paths.size() == 1 ? search.paths[0] : counted(search.paths.size(), "path"),
                photo_titles(search, "or"));
}

} // namespace snug::tool
