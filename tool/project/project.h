// snugpack.toml, as tables of settings. What the keys mean is left to the flags that have their names.
#pragma once

#include "support/files.h"

namespace snug::tool {

struct Setting {
    std::string key;                 // in lower case, with hyphens for underscores
    std::vector<std::string> values; // as they would be typed after a flag
    std::string place;               // "FILE:LINE"
};

struct SettingTable {
    std::string place;
    std::vector<Setting> settings;          // in the order of the file
    std::vector<SettingTable> sprites;      // its [[sprites]] tables
    std::vector<SettingTable> animations{}; // its [[animation]] tables
};

struct Project {
    SettingTable defaults;
    std::vector<SettingTable> atlases;
    std::vector<std::string> faults;
};

// Throws if it is not TOML, or is of a later version.
Project read_project(const fs::path &path);

} // namespace snug::tool
