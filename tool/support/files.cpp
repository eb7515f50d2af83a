#include "support/files.h"

#include "support/error.h"

#include <algorithm>
#include <array>
#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>

namespace snug::tool {

std::string last_system_error() { return std::generic_category().message(errno); }

File open_to_read(const fs::path &path) {
    File file(std::fopen(path.c_str(), "rb"));
    if (!file) throw Error("{}: cannot open: {}", path.string(), last_system_error());
    return file;
}

std::string read_all(std::FILE *file, const std::string &name, size_t limit) {
    const auto check_size = [&](uintmax_t size) {
        if (size > limit) throw Error("{}: the file is over the limit of {} MiB", name, limit >> 20);
    };
    std::string bytes;
    if (struct stat info{}; fstat(fileno(file), &info) == 0 && S_ISREG(info.st_mode)) {
        check_size(uintmax_t(info.st_size));
        bytes.reserve(size_t(info.st_size));
    }
    std::array<char, 16384> buffer;
    while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), file)) {
        check_size(bytes.size() + count);
        bytes.append(buffer.data(), count);
    }
    if (std::ferror(file) != 0) throw Error("{}: cannot read: {}", name, last_system_error());
    return bytes;
}

std::optional<std::string> read_if_present(const fs::path &path) {
    constexpr uintmax_t kMaxBytes = uintmax_t{1} << 31; // more than any file that snugpack writes
    std::error_code error;
    const uintmax_t size = fs::file_size(path, error);
    if (error || size > kMaxBytes) return std::nullopt;
    const File file(std::fopen(path.c_str(), "rb"));
    std::string bytes(size, '\0');
    if (!file || std::fread(bytes.data(), 1, size, file.get()) != size) return std::nullopt;
    return bytes;
}

std::optional<FileIdentity> identity_of(const fs::path &path) {
    struct stat info {};
    if (stat(path.c_str(), &info) != 0) return std::nullopt;
    return FileIdentity(info.st_dev, info.st_ino);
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

void touch(const fs::path &path) {
    if (utimensat(AT_FDCWD, path.c_str(), nullptr, 0) != 0)
        throw Error("{}: cannot write: {}", path.string(), last_system_error());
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
