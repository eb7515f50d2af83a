#include "builder/disk/walk.h"

#include "support/error.h"

#include <algorithm>
#include <map>

namespace snug::tool {
namespace {

constexpr size_t kMaxFolderDepth = 256;
// Two links on each level would double the work with every level.
constexpr size_t kMaxWaysToFolder = 1024;

struct Walker {
    bool recursive;
    const FileVisitor &visit;
    std::vector<std::optional<FileIdentity>> open_folders{};
    std::map<std::optional<FileIdentity>, size_t> ways_to{};
    Walk walk{};

    void read(const Path &path, const std::string &prefix) {
        const std::optional<FileIdentity> identity = identity_of(path);
        if (std::ranges::count(open_folders, identity) > 0) return;
        walk.folders.push_back(path);
        if (open_folders.size() > kMaxFolderDepth)
            throw Error("{}: the nesting of folders is over the limit of {}", path.string(), kMaxFolderDepth);
        if (identity && ++ways_to[identity] > kMaxWaysToFolder)
            throw Error("{}: the links that lead to this folder are over the limit of {}", path.string(),
                        kMaxWaysToFolder);
        open_folders.push_back(identity);
        const std::string stem = (path / "").string();
        const std::string fault = read_folder(path, [&](const FolderEntry &entry) {
            if (entry.is_hidden) return;
            if (entry.type == FileType::kFolder && recursive)
                read(stem + entry.name, prefix + entry.name + "/");
            if (entry.type == FileType::kFile) visit({stem + entry.name, prefix + entry.name});
        });
        if (!fault.empty()) walk.faults.push_back(fmt::format("{}: {}", path.string(), fault));
        open_folders.pop_back();
    }
};

} // namespace

Walk walk_folder(const Path &folder, bool recursive, const FileVisitor &visit) {
    Walker walker{recursive, visit};
    walker.read(folder, "");
    std::ranges::sort(walker.walk.folders);
    return std::move(walker.walk);
}

} // namespace snug::tool
