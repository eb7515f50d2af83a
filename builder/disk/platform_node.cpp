// Paths and files in WebAssembly, through Node.js on any system.
#include "builder/disk/platform_node.h"

#include "builder/disk/platform.h"
#include "support/error.h"

#include <cerrno>
#include <cstring>
#include <map>

namespace snug::tool {
namespace {

using namespace node;

// As errno, with the words of snugpack.exe for what its users meet most.
class NodeErrors final : public std::error_category {
  public:
    const char *name() const noexcept override { return "node"; }
    std::error_condition default_error_condition(int code) const noexcept override { return std::errc(code); }
    std::string message(int code) const override {
        return code == EBUSY && has_windows_paths() ? "another program has it open"
                                                    : std::generic_category().message(code);
    }
};

std::optional<Status> stat_of(const char *path, int file = -1) {
    Status status{};
    return error_in(node_stat(path, file, &status)) ? std::nullopt : std::optional(status);
}

FileType as_file_type(Kind kind) {
    return kind == Kind::kFile     ? FileType::kFile
           : kind == Kind::kFolder ? FileType::kFolder
                                   : FileType::kOther;
}

FileTime as_file_time(int64_t nanoseconds) { return FileTime(std::chrono::nanoseconds(nanoseconds)); }

std::optional<Path> picked_path(int result) {
    return result < 0 ? std::nullopt : std::optional<Path>(picked());
}

class NodeStream final : public Stream {
  public:
    NodeStream(std::string name, int file) : Stream(std::move(name)), file_(file) {}
    ~NodeStream() override {
        if (file_ != 0) node_close(file_);
    }

    std::optional<uint64_t> size() const override {
        const std::optional<Status> status = stat_of(nullptr, file_);
        return status && status->kind == Kind::kFile ? std::optional(uint64_t(status->size)) : std::nullopt;
    }

  private:
    // A pipe can be read in order only.
    size_t read_at(uint64_t offset, std::span<char> to) override {
        const bool is_next = offset == next_;
        const int count = node_read(file_, to.data(), to.size(), is_next ? -1 : double(offset));
        if (count < 0) throw Error("{}: cannot read: {}", name(), error_in(count).message());
        if (is_next) next_ += size_t(count);
        return size_t(count);
    }

    int file_;
    uint64_t next_ = 0;
};

// The standard library writes to it through __wasi_fd_write, in platform_node_process.cpp.
File open_as(Opening how, const Path &path, const Path &model = {}) {
    const int file = node_open(path.c_str(), how, model.c_str());
    return File(error_in(file) ? nullptr : fdopen(file, "wb"));
}

} // namespace

std::string node::picked() {
    std::string bytes(node_picked_size(), '\0');
    node_copy_picked(bytes.data());
    return bytes;
}

std::error_code node::error_in(int result) {
    if (result >= 0) return {};
#define SNUG_CODE(name)                                                                                      \
    { #name, name }
    static const std::map<std::string, int> codes{
        SNUG_CODE(EACCES),  SNUG_CODE(EBUSY),        SNUG_CODE(EDQUOT), SNUG_CODE(EEXIST),
        SNUG_CODE(EFBIG),   SNUG_CODE(EINVAL),       SNUG_CODE(EISDIR), SNUG_CODE(ELOOP),
        SNUG_CODE(EMFILE),  SNUG_CODE(ENAMETOOLONG), SNUG_CODE(ENOENT), SNUG_CODE(ENOSPC),
        SNUG_CODE(ENOTDIR), SNUG_CODE(ENOTEMPTY),    SNUG_CODE(EPERM),  SNUG_CODE(EPIPE),
        SNUG_CODE(EROFS),   SNUG_CODE(ESPIPE),       SNUG_CODE(EXDEV)};
    const auto known = codes.find(picked());
    errno = known == codes.end() ? EIO : known->second;
    static const NodeErrors category;
    return {errno, category};
}

bool has_windows_paths() {
    static const bool is_windows = node_is_windows() == 1;
    return is_windows;
}

Path absolute_path(const Path &path) {
    const std::string root(path.root());
    if (has_windows_paths() ? root.ends_with(":/") || root.starts_with("//") : !root.empty()) return path;
    if (const std::error_code error = error_in(node_absolute(root.c_str())))
        throw Error("cannot find the current folder: {}", error.message());
    return (Path(picked()) / "").string() + path.string().substr(root.size());
}

std::optional<Path> real_path(const Path &path) { return picked_path(node_real_path(path.c_str())); }

std::optional<Path> read_link(const Path &path) { return picked_path(node_read_link(path.c_str())); }

FileFacts look_at(const Path &path) {
    const std::optional<Status> status = stat_of(path.c_str());
    if (!status) return {.why_missing = {errno, std::generic_category()}};
    return {as_file_type(status->kind), uint64_t(status->size), as_file_time(status->written_at)};
}

FileStatus status_of(const std::string &path) {
    const Status status = stat_of(path.c_str()).value_or(Status{});
    return file_status(status.size, {status.device, status.inode}, as_file_time(status.written_at),
                       as_file_time(status.changed_at));
}

std::optional<FileIdentity> identity_of(const Path &path) {
    const std::optional<Status> status = stat_of(path.c_str());
    return status ? std::optional(FileIdentity(status->device, status->inode)) : std::nullopt;
}

std::string read_folder(const Path &folder, const std::function<void(const FolderEntry &)> &visit) {
    if (const std::error_code error = error_in(node_read_folder(folder.c_str())))
        return "cannot open: " + error.message();
    const std::string entries = picked();
    for (const char *entry = entries.c_str(); *entry != '\0'; entry += std::strlen(entry) + 1)
        visit({entry + 1, as_file_type(Kind(entry[0])), entry[1] == '.'});
    return {};
}

std::unique_ptr<Stream> open_file(const std::string &path) {
    const int file = node_open(path.c_str(), Opening::kRead, "");
    if (file < 0) throw Error("{}: cannot open: {}", path, error_in(file).message());
    return std::make_unique<NodeStream>(path, file);
}

std::unique_ptr<Stream> standard_input() { return std::make_unique<NodeStream>("<stdin>", 0); }

Path standard_input_path() { return "/dev/stdin"; }

File open_to_write(const Path &path) { return open_as(Opening::kWrite, path); }

File create_like(const Path &path, const Path &model) { return open_as(Opening::kCreate, path, model); }

File open_locked(const Path &path) { return open_as(Opening::kLock, path); }

bool make_empty(std::FILE *file) { return !error_in(node_truncate(fileno(file))); }

bool touch(const Path &path) { return !set_written_at(path, std::chrono::system_clock::now()); }

// Node.js cuts a time down to microseconds, which a double holds only roughly.
std::error_code set_written_at(const Path &path, FileTime time) {
    const auto microseconds = std::chrono::floor<std::chrono::microseconds>(time.time_since_epoch());
    return error_in(node_set_written_at(path.c_str(), (double(microseconds.count()) + 0.5) / 1e6));
}

std::error_code create_link(const Path & /*path*/, const Path & /*target*/) {
    return std::make_error_code(std::errc::operation_not_supported);
}

std::error_code create_folder(const Path &path) { return error_in(node_create_folder(path.c_str())); }

std::error_code remove_file(const Path &path) { return error_in(node_remove(path.c_str())); }

std::error_code rename_file(const Path &from, const Path &to) {
    return error_in(node_rename(from.c_str(), to.c_str()));
}

std::error_code wait_until_replaceable(const Path &path) {
    return error_in(node_wait_until_replaceable(path.c_str()));
}

} // namespace snug::tool
