#include "builder/disk/platform.h"

#include "support/error.h"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <tuple>

#include <dirent.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#define st_mtim st_mtimespec
extern char **environ;
#endif

namespace snug::tool {
namespace {

std::error_code errno_unless(bool has_succeeded) {
    return {has_succeeded ? 0 : errno, std::generic_category()};
}
std::string errno_text() { return std::generic_category().message(errno); }

// A FileTime spans only the years 1678 to 2262.
FileTime as_file_time(timespec time) {
    using namespace std::chrono;
    constexpr int64_t kMaxSeconds = 9'000'000'000;
    return FileTime(seconds(std::clamp<int64_t>(time.tv_sec, -kMaxSeconds, kMaxSeconds)) +
                    nanoseconds(time.tv_nsec));
}

class DescriptorStream final : public Stream {
  public:
    DescriptorStream(std::string name, int descriptor) : Stream(std::move(name)), descriptor_(descriptor) {}
    ~DescriptorStream() override { close(descriptor_); }

    std::optional<uint64_t> size() const override {
        struct stat info {};
        return fstat(descriptor_, &info) == 0 && S_ISREG(info.st_mode) ? std::optional(uint64_t(info.st_size))
                                                                       : std::nullopt;
    }

  private:
    // A pipe can be read in order only.
    size_t read_at(uint64_t offset, std::span<char> to) override {
        const bool is_next = offset == next_;
        ssize_t count = 0;
        do
            count = is_next ? ::read(descriptor_, to.data(), to.size())
                            : pread(descriptor_, to.data(), to.size(), off_t(offset));
        while (count < 0 && errno == EINTR);
        if (count < 0) throw Error("{}: cannot read: {}", name(), errno_text());
        if (is_next) next_ += size_t(count);
        return size_t(count);
    }

    int descriptor_;
    uint64_t next_ = 0;
};

void on_interrupt(int signal) {
    if (note_signal(signal == SIGINT)) return;
    (void)std::signal(signal, SIG_DFL);
    (void)std::raise(signal);
}

FileType as_file_type(int type) {
    return type == DT_REG ? FileType::kFile : type == DT_DIR ? FileType::kFolder : FileType::kOther;
}

FileType type_of(int folder, const dirent &entry) {
    int type = entry.d_type;
    if (struct stat info{}; type == DT_LNK || type == DT_UNKNOWN)
        type = fstatat(folder, entry.d_name, &info, 0) == 0 ? IFTODT(info.st_mode) : int{DT_REG};
    return as_file_type(type);
}

File create_file(const Path &path, int flags, mode_t mode, const char *stream_mode) {
    const int descriptor = open(path.c_str(), flags | O_CREAT | O_NOFOLLOW | O_CLOEXEC, mode);
    File file(descriptor < 0 ? nullptr : fdopen(descriptor, stream_mode));
    if (!file && descriptor >= 0) close(descriptor);
    return file;
}

} // namespace

std::vector<std::string> start_process(int argc, char **argv) {
    // A limit on file size then fails the write, as a full disk does, and temporary files are removed.
    (void)std::signal(SIGXFSZ, SIG_IGN);
    return {argv + std::min(argc, 1), argv + argc};
}

bool is_stderr_a_terminal() { return isatty(STDERR_FILENO) != 0; }

// Not through `stderr`: see load_system_library_quietly.
void write_to_stderr(std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return;
        text.remove_prefix(size_t(written));
    }
}

std::array<int, 6> local_time_now() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    tzset();
    localtime_r(&now, &local);
    return {local.tm_year + 1900, local.tm_mon + 1, local.tm_mday, local.tm_hour, local.tm_min, local.tm_sec};
}

ProgramResult run_program(const std::vector<std::string> &words) {
    constexpr size_t kMaxOutput = size_t{1} << 20;
    std::vector<char *> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(),
                           [](const std::string &word) { return const_cast<char *>(word.c_str()); });
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return {{errno, std::generic_category()}};
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    DescriptorStream output(words[0], ends[0]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) return {{error, std::generic_category()}};
    std::string text = output.read_all(kMaxOutput);
    int status = 0;
    waitpid(child, &status, 0);
    return {{}, status == 0, std::move(text)};
}

void listen_for(Signals signals) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action {};
        sigaction(signal, nullptr, &action);
        // A shell starts background jobs deaf to Ctrl-C, and they should stay so.
        if (action.sa_handler == SIG_IGN) continue;
        const bool is_noted = signals >= (signal == SIGINT ? Signals::kCtrlC : Signals::kAllRequestsToEnd);
        action.sa_handler = is_noted ? on_interrupt : SIG_DFL;
        action.sa_flags = SA_RESTART;
        sigaction(signal, &action, nullptr);
    }
}

bool has_windows_paths() { return false; }

Path absolute_path(const Path &path) {
    return path.root().empty() ? Path(std::filesystem::current_path().string()) / path : path;
}

std::optional<Path> real_path(const Path &path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(path.string(), error);
    return error ? std::nullopt : std::optional<Path>(real.string());
}

std::optional<Path> read_link(const Path &path) {
    std::array<char, PATH_MAX> target;
    const ssize_t size = readlink(path.c_str(), target.data(), target.size());
    return size < 0 ? std::nullopt : std::optional<Path>(std::string(target.data(), size_t(size)));
}

FileFacts look_at(const Path &path) {
    struct stat info {};
    if (stat(path.c_str(), &info) != 0) return {.why_missing = errno_unless(false)};
    return {as_file_type(IFTODT(info.st_mode)), uint64_t(info.st_size), as_file_time(info.st_mtim)};
}

FileStatus status_of(const std::string &path) {
    struct stat info {};
    if (stat(path.c_str(), &info) != 0) info = {};
    return file_status(info.st_size, {info.st_dev, info.st_ino}, as_file_time(info.st_mtim),
                       as_file_time(info.st_ctim));
}

std::optional<FileIdentity> identity_of(const Path &path) {
    struct stat info {};
    if (stat(path.c_str(), &info) != 0) return std::nullopt;
    return FileIdentity(info.st_dev, info.st_ino);
}

std::string read_folder(const Path &folder, const std::function<void(const FolderEntry &)> &visit) {
    const auto close_folder = [](DIR *open) { closedir(open); };
    const std::unique_ptr<DIR, decltype(close_folder)> entries(opendir(folder.c_str()), close_folder);
    if (!entries) return "cannot open: " + errno_text();
    const int descriptor = dirfd(entries.get());
    for (errno = 0; const dirent *entry = readdir(entries.get()); errno = 0)
        if (const std::string_view name = entry->d_name; name != "." && name != "..")
            visit({entry->d_name, type_of(descriptor, *entry), name[0] == '.'});
    return errno == 0 ? "" : "cannot read: " + errno_text();
}

std::unique_ptr<Stream> open_file(const std::string &path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) throw Error("{}: cannot open: {}", path, errno_text());
    return std::make_unique<DescriptorStream>(path, descriptor);
}

std::unique_ptr<Stream> standard_input() {
    return std::make_unique<DescriptorStream>("<stdin>", dup(STDIN_FILENO));
}

Path standard_input_path() { return "/dev/stdin"; }

File open_to_write(const Path &path) { return File(std::fopen(path.c_str(), "wb")); }

File create_like(const Path &path, const Path &model) {
    struct stat old {};
    const bool has_model = stat(model.c_str(), &old) == 0;
    File file = create_file(path, O_WRONLY | O_EXCL, has_model ? 0600 : 0666, "wb");
    if (!file || !has_model) return file;
    // Only root may give a file away, and some disks have no modes.
    if (fchown(fileno(file.get()), old.st_uid, old.st_gid) != 0)
        std::ignore = fchown(fileno(file.get()), uid_t(-1), old.st_gid);
    fchmod(fileno(file.get()), old.st_mode & 0777);
    return file;
}

// The holder before may remove the file while this one waits.
File open_locked(const Path &path) {
    for (;;) {
        File file = create_file(path, O_RDWR | O_APPEND, 0666, "a+b");
        if (!file) return nullptr;
        // Some network drives have no locks, and one build at a time must still work there.
        while (flock(fileno(file.get()), LOCK_EX) != 0 && errno == EINTR) {
        }
        struct stat info {};
        if (fstat(fileno(file.get()), &info) != 0) return nullptr;
        if (identity_of(path) == FileIdentity(info.st_dev, info.st_ino)) return file;
    }
}

bool make_empty(std::FILE *file) { return ftruncate(fileno(file), 0) == 0; }

bool touch(const Path &path) { return utimensat(AT_FDCWD, path.c_str(), nullptr, 0) == 0; }

std::error_code set_written_at(const Path &path, FileTime time) {
    const auto whole = std::chrono::floor<std::chrono::seconds>(time);
    const std::array<timespec, 2> times{
        {{0, UTIME_OMIT}, {time_t(whole.time_since_epoch().count()), long((time - whole).count())}}};
    return errno_unless(utimensat(AT_FDCWD, path.c_str(), times.data(), 0) == 0);
}

std::error_code create_folder(const Path &path) { return errno_unless(mkdir(path.c_str(), 0777) == 0); }

std::error_code create_link(const Path &path, const Path &target) {
    return errno_unless(symlink(target.c_str(), path.c_str()) == 0);
}

std::error_code remove_file(const Path &path) {
    return errno_unless(std::remove(path.c_str()) == 0 || errno == ENOENT || errno == ENOTDIR);
}

std::error_code rename_file(const Path &from, const Path &to) {
    return errno_unless(std::rename(from.c_str(), to.c_str()) == 0);
}

std::error_code wait_until_replaceable(const Path & /*path*/) { return {}; }

} // namespace snug::tool
