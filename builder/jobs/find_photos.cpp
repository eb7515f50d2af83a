#include "builder/jobs/find_photos.h"

#include "builder/disk/walk.h"
#include "imaging/importers.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace snug::tool {
namespace {

constexpr size_t kMaxPhotos = 1'000'000;

void list_folder(const std::string &folder, bool recursive, FoundPhotos &list) {
    const auto files_before = ptrdiff_t(list.files.size());
    const Walk walk = walk_folder(folder, recursive, [&](WalkedFile file) {
        if (has_image_extension(file.name))
            list.files.push_back(std::move(file.path));
        else if (has_unread_image_extension(file.name))
            list.skipped.push_back({file.path, fmt::format("only {} can be read", importer_titles("and"))});
        if (list.files.size() + list.skipped.size() > kMaxPhotos)
            throw Error("{}: there are more than {} images, which is the limit", folder, kMaxPhotos);
    });
    std::sort(list.files.begin() + files_before, list.files.end(), is_naturally_less);
    for (const std::string &fault : walk.faults)
        list.skipped.push_back(SkippedFile::from_message(fault.substr(0, fault.rfind(": cannot ")), fault));
}

} // namespace

Setting &add_photo_search(SettingTable &table, PhotoSearch &search) {
    table.add_switch("recursive", search.recursive, "Search subfolders");
    return table
        .add_paths("inputs", search.paths, importer_titles("and") + " files, and folders to search for them")
        .as_argument("PATH");
}

FoundPhotos find_photos(const PhotoSearch &search) {
    FoundPhotos list;
    for (const std::string &path : search.paths) {
        const FileFacts facts = look_at(path);
        if (facts.why_missing) throw Error("{}: cannot open: {}", path, facts.why_missing.message());
        if (facts.type == FileType::kFolder) {
            list_folder(path, search.recursive, list);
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
                importer_titles("or"));
}

} // namespace snug::tool
