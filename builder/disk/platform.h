// All that the standard library cannot do. Only platform_posix.cpp includes the system's headers, so another
// system needs one file.
#pragma once

#include "support/stream.h"

#include <cstdio>
#include <filesystem>
#include <functional>
#include <vector>

namespace snug::tool {

namespace fs = std::filesystem;

// ---- The process

// Call it first in main.
void prepare_process();
bool is_stderr_a_terminal();
// From the year to the second.
std::array<int, 6> local_time_now();

struct ProgramResult {
    std::error_code not_started;
    bool has_succeeded = false;
    std::string output{};
};
// Looks for it on the PATH. Its own complaints go to our stderr.
ProgramResult run_program(std::vector<std::string> words);

// Not an Error, since it must also end a command that outlives those.
struct Interrupted : std::runtime_error {
    using std::runtime_error::runtime_error;
};

enum class Signals { kNone, kCtrlC, kAllRequestsToEnd };

// While one lives, these signals do not end the program, but are only noted. A second one ends it as usual.
// An inner one shares the outer one's request.
class Interruption {
  public:
    explicit Interruption(Signals signals);
    Interruption(const Interruption &) = delete;
    Interruption &operator=(const Interruption &) = delete;
    ~Interruption();

    bool was_requested() const;

  private:
    struct Handlers;
    std::unique_ptr<Handlers> previous_;
};

// ---- Looking at files

// The same for all names of one file.
using FileIdentity = std::pair<uint64_t, uint64_t>;
std::optional<FileIdentity> identity_of(const fs::path &path);

// Tells, without opening a file, whether it has changed.
struct FileStatus {
    uint64_t hash = 0;     // of its size, times and inode
    bool is_fresh = false; // a further change just now could leave its times as they are
    FileIdentity identity{};
};
// A missing file has a status too.
FileStatus status_of(const std::string &path);

// Valid during the visit.
struct FolderEntry {
    enum class Type { kFile, kFolder, kOther };

    const char *name;
    Type type; // of what a link leads to; a broken one counts as a file, so that reading it names the fault
};
// std::filesystem parses every path, which would double the time of an unchanged rerun. Returns what went
// wrong, such as "cannot open: Permission denied", or nothing.
std::string read_folder(const fs::path &folder, const std::function<void(const FolderEntry &)> &visit);

std::unique_ptr<Stream> open_file(const std::string &path);
std::unique_ptr<Stream> standard_input();
// A name that leads to the same file.
fs::path standard_input_path();

// ---- Changing files. A failure leaves its cause in errno.

struct FileCloser {
    void operator()(std::FILE *file) const { (void)std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

File open_to_write(const fs::path &path);
// A new file, never through a link. If `model` exists, it gets that one's owner and mode.
File create_like(const fs::path &path, const fs::path &model);
// Opens or creates it for appending, never through a link, and waits for its lock, which lasts until it is
// closed.
File open_locked(const fs::path &path);
// Sets its time of change to the present, as the disk counts it.
bool touch(const fs::path &path);

} // namespace snug::tool
