// The page, gap and effort settings, which all that call the offline packer share.
#pragma once

#include "pipelines/settings/table.h"

namespace snug::tool {

struct PackSettings {
    PackOptions options{.threads = 0}; // but for the page limit
    std::optional<Size> max_size{};
    int32_t default_max_side = SNUG_MAX_SIDE;

    // For pages that become textures.
    static PackSettings for_textures() { return {{.gap = 2, .threads = 0}, {}, 2048}; }

    // Throws a UsageError if the settings contradict each other.
    PackOptions resolved() const;
};

void add_pack_settings(SettingTable &table, PackSettings &settings);
Setting &add_threads(SettingTable &table, int32_t &threads);
Setting &add_time(SettingTable &table, double &seconds);
Setting &add_seed(SettingTable &table, uint64_t &seed);

} // namespace snug::tool
