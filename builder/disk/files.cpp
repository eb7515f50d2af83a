#include "builder/disk/files.h"

#include "support/error.h"

#include <algorithm>
#include <cerrno>

namespace snug::tool {
namespace {

class DiskReader final : public Reader {
  public:
    std::unique_ptr<Stream> open(const std::string &name) const override { return open_file(name); }

    std::optional<std::string> identify(const std::string &name) const override {
        std::error_code missing;
        const std::optional<FileIdentity> identity =
            fs::is_regular_file(name, missing) ? identity_of(name) : std::nullopt;
        return identity ? std::optional(fmt::format("{}:{}", identity->first, identity->second))
                        : std::nullopt;
    }
};

} // namespace

const Reader &disk() {
    static const DiskReader reader;
    return reader;
}

void throw_cannot(const char *action, const fs::path &path, std::error_code cause) {
    if (!cause) cause = {errno, std::generic_category()};
    throw Error("{}: cannot {}: {}", path.string(), action, cause.message());
}

bool write_bytes(std::FILE *file, std::string_view bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

bool is_same_file(const fs::path &a, const fs::path &b) {
    std::error_code missing;
    return fs::equivalent(a, b, missing);
}

fs::path final_path(const fs::path &path) {
    constexpr int kMaxLinks = 40; // as Linux allows
    fs::path target = fs::absolute(path);
    std::error_code error;
    for (int links = 0; fs::is_symlink(target, error); ++links) {
        if (links == kMaxLinks) throw Error("{}: its links go round in a circle", path.string());
        target = target.parent_path() / fs::read_symlink(target);
    }
    const fs::path folder = fs::weakly_canonical(target.parent_path(), error);
    return error ? target : folder / target.filename();
}

std::vector<std::string> list_folder_names(const fs::path &folder) {
    std::vector<std::string> names;
    std::error_code unreadable;
    for (const fs::directory_entry &entry : fs::directory_iterator(folder.empty() ? "." : folder, unreadable))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
}

} // namespace snug::tool
