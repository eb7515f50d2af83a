#include "builder/disk/files.h"

#include "builder/disk/libraries.h"
#include "support/error.h"

#include <algorithm>
#include <cerrno>

namespace snug::tool {
namespace {

class DiskReader final : public Reader {
  public:
    std::unique_ptr<Stream> open(const std::string &name) const override { return open_file(name); }

    std::optional<std::string> identify(const std::string &name) const override {
        const std::optional<FileIdentity> identity =
            look_at(name).type == FileType::kFile ? identity_of(name) : std::nullopt;
        return identity ? std::optional(fmt::format("{}:{}", identity->first, identity->second))
                        : std::nullopt;
    }

    LibraryLoader library_loader() const override { return load_system_library_quietly; }
};

} // namespace

const Reader &disk() {
    static const DiskReader reader;
    return reader;
}

void throw_cannot(const char *action, const Path &path, std::error_code cause) {
    if (!cause) cause = {errno, std::generic_category()};
    throw Error("{}: cannot {}: {}", path.string(), action, cause.message());
}

bool write_bytes(std::FILE *file, std::string_view bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

bool is_same_file(const Path &a, const Path &b) {
    const std::optional<FileIdentity> identity = identity_of(a);
    return identity && identity == identity_of(b);
}

Path resolved_path(const Path &path) {
    const Path whole = absolute_path(path);
    for (Path start = whole; !start.is_root_or_empty(); start = start.parent_path())
        if (const std::optional<Path> real = real_path(start))
            return (*real / ("./" + whole.string().substr(start.string().size()))).normal();
    return whole.normal();
}

Path final_path(const Path &path) {
    constexpr int kMaxLinks = 40; // as Linux allows
    Path target = absolute_path(path);
    for (int links = 0; const std::optional<Path> next = read_link(target); ++links) {
        if (links == kMaxLinks) throw Error("{}: its links go round in a circle", path.string());
        target = target.parent_path() / *next;
    }
    return (resolved_path(target.parent_path()) / "").string() + target.filename();
}

std::vector<std::string> list_folder_names(const Path &folder) {
    std::vector<std::string> names;
    read_folder(folder.empty() ? "." : folder,
                [&](const FolderEntry &entry) { names.emplace_back(entry.name); });
    std::ranges::sort(names);
    return names;
}

} // namespace snug::tool
