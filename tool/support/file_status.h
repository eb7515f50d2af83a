#pragma once

#include <chrono>
#include <cstdint>

#include <fcntl.h>

namespace snug::tool {

// Tells, without opening a file, whether it has changed.
struct FileStatus {
    uint64_t hash = 0;                       // of its size, times and inode
    std::chrono::nanoseconds unsure_until{}; // a further change before then could leave its times as they are
};

// `folder` is the descriptor that a relative path counts from. A missing file has a status too.
FileStatus status_of(const char *path, int folder = AT_FDCWD);

} // namespace snug::tool
