// What a program drew, frame by frame: a table with the columns frame, key, w and h.
#pragma once

#include <snugpack/pack.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

struct Use {
    uint32_t frame; // frame numbers that the table skips are closed up
    uint32_t key;   // numbered in order of first use
    Size size;
};

struct Trace {
    std::vector<Use> uses; // never empty
    size_t key_count = 0;
    std::vector<std::string> unused_columns;
};

// `name` is for errors.
Trace read_trace(std::string_view text, const std::string &name);

} // namespace snug::tool
