// wallpaper-settings.xml: what an install replaced, so that it can be put back.
#pragma once

#include "support/stream.h"

#include <vector>

namespace snug::tool {

struct ChangedSetting {
    std::string store; // a schema of gsettings, or "plasma:" and the number of a desktop
    std::string key, before, installed;
};

std::string print_record(std::span<const ChangedSetting> settings);
// Throws if it is damaged or of a later version.
std::vector<ChangedSetting> read_record(Stream &source);

} // namespace snug::tool
