// On the system's own calls: std::filesystem parses every path, which would double the time of an unchanged
// rerun.
#include "support/walk.h"

#include "support/error.h"

#include <algorithm>
#include <cerrno>
#include <map>

#include <dirent.h>
#include <sys/stat.h>

namespace snug::tool {
namespace {

constexpr size_t kDeepestFolder = 256;
// Two links on each level would double the work with every level.
constexpr size_t kMaxWaysToFolder = 1024;

struct FolderCloser {
    void operator()(DIR *folder) const { closedir(folder); }
};

// A broken link counts as a file, so that reading it names the fault.
int type_of(DIR *folder, const dirent &entry) {
    if (entry.d_type != DT_LNK && entry.d_type != DT_UNKNOWN) return entry.d_type;
    struct stat info {};
    return fstatat(dirfd(folder), entry.d_name, &info, 0) == 0 ? IFTODT(info.st_mode) : int{DT_REG};
}

struct Walker {
    bool recursive;
    const FileVisitor &visit;
    std::vector<std::optional<FileIdentity>> open_folders{};
    std::map<std::optional<FileIdentity>, size_t> ways_to{};
    Walk walk{};

    void read(const fs::path &path, const std::string &prefix) { // NOLINT(misc-no-recursion)
        const std::optional<FileIdentity> identity = identity_of(path);
        if (std::ranges::count(open_folders, identity) > 0) return;
        walk.folders.push_back(path);
        const std::unique_ptr<DIR, FolderCloser> folder(opendir(path.c_str()));
        if (!folder) return add_fault(path, "open");
        if (open_folders.size() > kDeepestFolder)
            throw Error("{}: the nesting of folders is over the limit of {}", path.string(), kDeepestFolder);
        if (++ways_to[identity] > kMaxWaysToFolder)
            throw Error("{}: the links that lead to this folder are over the limit of {}", path.string(),
                        kMaxWaysToFolder);
        open_folders.push_back(identity);
        const std::string stem = (path / "").string();
        for (errno = 0; const dirent *entry = readdir(folder.get()); errno = 0) {
            if (entry->d_name[0] == '.') continue;
            const int type = type_of(folder.get(), *entry);
            if (type == DT_DIR && recursive) read(path / entry->d_name, prefix + entry->d_name + "/");
            if (type == DT_REG)
                visit({stem + entry->d_name, prefix + entry->d_name, dirfd(folder.get()), entry->d_name});
        }
        if (errno != 0) add_fault(path, "read");
        open_folders.pop_back();
    }

    void add_fault(const fs::path &folder, const char *action) {
        const std::string cause = std::generic_category().message(errno);
        walk.faults.push_back(fmt::format("{}: cannot {}: {}", folder.string(), action, cause));
    }
};

} // namespace

Walk walk_folder(const fs::path &folder, bool recursive, const FileVisitor &visit) {
    Walker walker{recursive, visit};
    walker.read(folder, "");
    std::ranges::sort(walker.walk.folders);
    return std::move(walker.walk);
}

} // namespace snug::tool
