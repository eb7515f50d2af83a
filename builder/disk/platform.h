// All that the command asks of the system. Only platform_*.cpp include the system's headers.
#pragma once

#include "builder/disk/interruption.h"
#include "builder/disk/path.h"
#include "support/stream.h"

#include <chrono>
#include <cstdio>
#include <functional>
#include <system_error>
#include <vector>

namespace snug::tool {

// ---- The process

// Call it first in main. Returns the arguments after the program's name; on Windows, in UTF-8.
std::vector<std::string> start_process(int argc, char **argv);
bool is_stderr_a_terminal();
// In one piece. A failure is ignored, since nobody could be told.
void write_to_stderr(std::string_view text);
// From the year to the second.
std::array<int, 6> local_time_now();

struct ProgramResult {
    std::error_code not_started;
    bool has_succeeded = false;
    std::string output{};
};
// Looks for it on the PATH. Its own complaints go to our stderr.
ProgramResult run_program(const std::vector<std::string> &words);

// From now on these signals reach note_signal. Others may too.
void listen_for(Signals signals);

// ---- Paths

// Whether paths may start with a drive or a share, and names follow the rules of support/windows_names.h.
bool has_windows_paths();

enum class Wildcards { kKeep, kExpand };
// Every path that a user types enters here. On Windows backslashes become slashes, and a name with * or ? can
// become its matches, as in a POSIX shell. typed_paths.cpp defines it for all systems.
std::vector<std::string> typed_paths(std::vector<std::string> typed, Wildcards wildcards);

Path absolute_path(const Path &path);
// Absolute, normal and through every link. Nothing if it does not exist.
std::optional<Path> real_path(const Path &path);
// Where it leads, perhaps from its own folder. Nothing unless it is a link.
std::optional<Path> read_link(const Path &path);

// ---- Looking at files

using FileTime = std::chrono::sys_time<std::chrono::nanoseconds>;

enum class FileType { kMissing, kFile, kFolder, kOther };

// Of what a link leads to.
struct FileFacts {
    FileType type = FileType::kMissing;
    uint64_t size = 0;
    FileTime written_at = FileTime::min();
    std::error_code why_missing{};
};
FileFacts look_at(const Path &path);

// The same for all names of one file.
using FileIdentity = std::pair<uint64_t, uint64_t>;
std::optional<FileIdentity> identity_of(const Path &path);

// Tells, without opening a file, whether it has changed.
struct FileStatus {
    uint64_t hash = 0;     // of its size, times and inode
    bool is_fresh = false; // a further change just now could leave its times as they are
    FileIdentity identity{};
};
// A missing file has a status too.
FileStatus status_of(const std::string &path);
// From what a system says of a file. All zeros stand for a missing one.
FileStatus file_status(int64_t size, FileIdentity identity, FileTime written_at, FileTime changed_at);

// Valid during the visit.
struct FolderEntry {
    const char *name;
    FileType
        type; // of what a link leads to; a broken one counts as a file, so that reading it names the fault
    bool is_hidden; // by a leading dot, or by Windows' attribute
};
// Returns what went wrong, such as "cannot open: Permission denied", or nothing.
std::string read_folder(const Path &folder, const std::function<void(const FolderEntry &)> &visit);

std::unique_ptr<Stream> open_file(const std::string &path);
std::unique_ptr<Stream> standard_input();
// A name that leads to the same file.
Path standard_input_path();

// ---- Changing files. A function that returns a File or a bool leaves the cause of a failure in errno.

struct FileCloser {
    void operator()(std::FILE *file) const { (void)std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

File open_to_write(const Path &path);
// A new file, never through a link. If `model` exists, it gets that one's owner and mode.
File create_like(const Path &path, const Path &model);
// Opens or creates it for appending, never through a link, and waits for its lock, which lasts until it is
// closed.
File open_locked(const Path &path);
bool make_empty(std::FILE *file);
// Sets its time of change to the present, as the disk counts it.
bool touch(const Path &path);
std::error_code set_written_at(const Path &path, FileTime time);

std::error_code create_folder(const Path &path);
// A symbolic one. Only the POSIX build can make it.
std::error_code create_link(const Path &path, const Path &target);
// Also a link or an empty folder. One that is not there is no error.
std::error_code remove_file(const Path &path);
// In one step, and in place of any file that is there.
std::error_code rename_file(const Path &from, const Path &to);
// Windows cannot replace or remove a file that another program has open. This waits a moment for that to end,
// and returns what still stands in the way.
std::error_code wait_until_replaceable(const Path &path);

} // namespace snug::tool
