#include "support/files.h"

#include "support/error.h"

#include <array>
#include <cerrno>

#include <sys/stat.h>
#include <unistd.h>

namespace snug::tool {
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

// `mode` is fopen's.
void write_file(const fs::path &path, const char *mode, std::string_view bytes, const fs::path &name) {
    File file(std::fopen(path.c_str(), mode));
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fclose(file.release()) != 0)
        throw Error("{}: cannot write: {}", name.string(), last_system_error());
}

} // namespace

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
    constexpr uintmax_t kMostBytes = uintmax_t{1} << 31; // more than any file that snugpack writes
    std::error_code error;
    const uintmax_t size = fs::file_size(path, error);
    if (error || size > kMostBytes) return std::nullopt;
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

OutputFiles::~OutputFiles() {
    std::error_code ignored;
    for (const Pending &file : pending_) fs::remove(file.temporary, ignored);
}

void OutputFiles::add(const fs::path &path, std::string_view bytes) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::is_directory(status)) throw Error("{}: cannot write: it is a folder", path.string());
    // A pipe or a device such as /dev/stdout must be written to, not replaced.
    if (fs::is_other(status)) return write_file(path, "wb", bytes, path);

    const fs::path target = fs::exists(status) ? fs::canonical(path) : fs::absolute(path);
    fs::create_directories(target.parent_path(), error);
    if (error) throw Error("{}: cannot create the folder: {}", path.parent_path().string(), error.message());
    const fs::path temporary =
        target.parent_path() / fmt::format(".snugpack-{}-{}.tmp", getpid(), pending_.size());
    fs::remove(temporary, error); // left by a killed run that had this process number
    pending_.push_back({temporary, target});
    write_file(temporary, "wbx", bytes, path);
}

void OutputFiles::commit() {
    for (const Pending &file : pending_) {
        std::error_code error;
        fs::rename(file.temporary, file.target, error);
        if (error) throw Error("{}: cannot write: {}", file.target.string(), error.message());
    }
    pending_.clear();
}

} // namespace snug::tool
