#include "support/file_status.h"

#include "support/hash.h"

#include <array>

#include <sys/stat.h>

namespace snug::tool {

FileStatus status_of(const char *path, int folder) {
    using namespace std::chrono;
    struct stat info {};
    if (fstatat(folder, path, &info, 0) != 0) info = {};
    const std::array<int64_t, 6> facts{info.st_size,         int64_t(info.st_ino), info.st_mtim.tv_sec,
                                       info.st_mtim.tv_nsec, info.st_ctim.tv_sec,  info.st_ctim.tv_nsec};
    const nanoseconds tick = info.st_ctim.tv_nsec == 0 ? 2s : 20ms; // FAT counts in steps of two seconds
    return {Hash().add(facts).value(),
            seconds(info.st_ctim.tv_sec) + nanoseconds(info.st_ctim.tv_nsec) + tick};
}

} // namespace snug::tool
