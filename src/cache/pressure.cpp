#include "cache/pressure.h"

namespace snug::detail {

// Hits keep no sum, which would slow them. A frame of many answers can afford a pass over a sample instead.
void Pressure::end_frame(uint32_t frame, uint64_t answers, const Entries &entries) {
    constexpr uint32_t kMaxSampled = 256, kManyItems = 4096;
    uploaded_ = 0;
    if (answers == 0) return;
    int64_t drawn = 0;
    const uint32_t stride = entries.id_end() / kMaxSampled + 1;
    for (EntryId id = 1; id < entries.id_end() && 4 * answers >= entries.count(); id += stride)
        drawn += area(entries[id].size()) * int64_t(entries[id].is_held()) *
                 int64_t(entries[id].last_use == frame);
    // Among very many items, a search for a window takes too long to let it come to that.
    const int64_t crowded = entries.count() > kManyItems ? kCrowded / 2 : kCrowded;
    was_crowded_ = covers(drawn * stride, was_crowded_ ? crowded - 3 : crowded);
}

} // namespace snug::detail
