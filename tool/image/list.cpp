#include "image/list.h"

#include "image/read.h"
#include "support/error.h"
#include "support/text.h"
#include "support/walk.h"

#include <algorithm>
#include <cstring>
#include <set>

namespace snug::tool {
namespace {

constexpr size_t kMaxPhotos = 1'000'000;

// img2 comes before img10.
bool is_earlier_name(const std::string &a, const std::string &b) {
    return strverscmp(a.c_str(), b.c_str()) < 0;
}

void list_folder(const std::string &folder, bool recursive, ImageList &list) {
    const auto files_before = ptrdiff_t(list.files.size());
    const Walk walk = walk_folder(folder, recursive, [&](WalkedFile file) {
        if (has_image_ending(file.name))
            list.files.push_back(std::move(file.path));
        else if (has_unread_image_ending(file.name))
            list.skipped.push_back({file.path, "only PNG, JPEG, WebP and GIF can be read"});
        if (list.files.size() + list.skipped.size() > kMaxPhotos)
            throw Error("{}: there are more than {} images, which is the limit", folder, kMaxPhotos);
    });
    std::sort(list.files.begin() + files_before, list.files.end(), is_earlier_name);
    for (const std::string &fault : walk.faults)
        list.skipped.push_back(SkippedFile::from_message(fault.substr(0, fault.rfind(": cannot ")), fault));
}

} // namespace

SkippedFile SkippedFile::from_message(const std::string &file, std::string_view message) {
    if (message.starts_with(file + ": ")) message.remove_prefix(file.size() + 2);
    return {file, std::string(message)};
}

ImageList list_images(std::span<const std::string> paths, bool recursive) {
    ImageList list;
    for (const std::string &path : paths) {
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        if (error) throw Error("{}: cannot open: {}", path, error.message());
        if (fs::is_directory(status)) {
            list_folder(path, recursive, list);
        } else if (fs::is_other(status)) {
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

void throw_no_images(std::span<const std::string> paths, std::span<const SkippedFile> skipped) {
    std::string lines;
    for (const auto &[file, why] : skipped) lines += fmt::format("{}: {}\n", file, why);
    throw Error("{}{}: no readable PNG, JPEG, WebP or GIF image", lines,
                paths.size() == 1 ? paths[0] : counted(paths.size(), "path"));
}

} // namespace snug::tool
