#include "builder/disk/platform.h"
#include "support/hash.h"

namespace snug::tool {

FileStatus file_status(int64_t size, FileIdentity identity, FileTime written_at, FileTime changed_at) {
    using namespace std::chrono;
    const auto written = floor<seconds>(written_at), changed = floor<seconds>(changed_at);
    const std::array<int64_t, 6> facts{size,
                                       int64_t(identity.second),
                                       written.time_since_epoch().count(),
                                       (written_at - written).count(),
                                       changed.time_since_epoch().count(),
                                       (changed_at - changed).count()};
    const nanoseconds tick = changed_at == changed ? 2s : 20ms; // FAT counts in steps of two seconds
    return {Hash().add(facts).value(), changed_at + tick > system_clock::now(), identity};
}

} // namespace snug::tool
