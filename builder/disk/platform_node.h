// The functions of hosts/npm/command/system.cjs, which any thread may call.
//
// Each returns a number that is not negative, or -1 for a failure. Some also pick bytes, which `picked` then
// brings in; after a failure those are its code, such as "ENOENT".
#pragma once

#include <cstdint>
#include <string>
#include <system_error>

namespace snug::tool::node {

enum class Opening { kRead, kWrite, kCreate, kLock };
enum class Kind : int64_t { kFile = 1, kFolder, kOther };

struct Status {
    Kind kind;
    int64_t size, device, inode, written_at, changed_at; // times are in nanoseconds
};

extern "C" {
size_t node_picked_size();
void node_copy_picked(char *to);

// A path of null stands for the open file.
int node_stat(const char *path, int file, Status *to);
// Picks each entry's kind as a byte, and its name with a zero byte.
int node_read_folder(const char *path);
int node_absolute(const char *root);
int node_real_path(const char *path);
int node_read_link(const char *path);

int node_open(const char *path, Opening how, const char *model);
// At an offset of -1, from where the last one ended.
int node_read(int file, char *to, size_t size, double offset);
int node_write(int file, const char *bytes, size_t size);
int node_truncate(int file);
int node_close(int file);

int node_set_written_at(const char *path, double seconds);
int node_create_folder(const char *path);
int node_remove(const char *path);
int node_rename(const char *from, const char *to);
int node_wait_until_replaceable(const char *path);

int node_is_windows();
int node_is_terminal(int file);
// Picks NAME=VALUE and a zero byte for each variable.
int node_environment();
int node_local_time(int *six_parts);
// `words` each end in a zero byte. Picks its output, and returns 1 if it has succeeded.
int node_run(const char *words, size_t size);
}

std::string picked();
// For a result of -1: the cause, which is also left in errno.
std::error_code error_in(int result);

} // namespace snug::tool::node
