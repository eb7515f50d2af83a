#include "support/walk.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {
namespace {

struct Walker {
    bool recursive;
    const FileVisitor &visit;
    std::vector<std::optional<FileIdentity>> open_folders{};
    Walk walk{};

    void read(const fs::path &folder, const std::string &prefix) { // NOLINT(misc-no-recursion)
        const std::optional<FileIdentity> identity = identity_of(folder);
        if (std::ranges::count(open_folders, identity) > 0) return;
        open_folders.push_back(identity);
        walk.folders.push_back(folder);
        std::error_code error;
        for (const fs::directory_entry &entry : fs::directory_iterator(folder, error)) {
            const std::string name = entry.path().filename().string();
            std::error_code broken_link;
            if (name.starts_with('.')) continue;
            if (entry.is_directory(broken_link)) {
                if (recursive) read(entry.path(), prefix + name + "/");
            } else if (!entry.is_other(broken_link)) {
                visit(entry.path(), prefix + name);
            }
        }
        if (error)
            walk.faults.push_back(fmt::format("{}: cannot open: {}", folder.string(), error.message()));
        open_folders.pop_back();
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
