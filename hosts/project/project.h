// snugpack.toml, as tables of keys. What those mean is left to the settings that have their names.
#pragma once

#include "support/stream.h"

#include <vector>

namespace snug::tool {

constexpr int64_t kProjectVersion = 1;

struct ProjectKey {
    std::string name;                // in lower case, with hyphens for underscores
    std::vector<std::string> values; // as they would be typed after a flag
    std::string place;               // "FILE:LINE"
};

struct ProjectTable {
    std::string place;
    std::vector<ProjectKey> keys;           // in the order of the file
    std::vector<ProjectTable> sprites;      // its [[sprites]] tables
    std::vector<ProjectTable> animations{}; // its [[animation]] tables
};

struct Project {
    ProjectTable defaults;
    std::vector<ProjectTable> atlases;
    std::vector<ProjectTable> fonts;
    std::vector<ProjectTable> collages;
    std::vector<std::string> faults;
};

// Throws if it is not TOML, or is of a later version.
Project read_project(Stream &source);

} // namespace snug::tool
