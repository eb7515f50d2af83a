// The sets that the tuner and the ablation pack, and how a result is scored.
#pragma once

#include "knobs.h"

#include <snugpack/pack.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace snug::bench {

struct Case {
    std::string family;
    std::vector<Size> sizes;
    PackOptions options;
    double peer_waste = 1; // if it is known
};

// Each NAME.csv of the folder, with the columns w and h, with and without rotation. The part of NAME before a
// dot is the family. A peers.csv with the columns set, n, rotation, packer, width and height gives
// rectpack2D's boxes.
std::vector<Case> read_cases(const std::filesystem::path &folder);
std::vector<Case> generated_cases();

struct Outcome {
    double log_waste, log_seconds;
    double pages;
    double lag; // behind the peer: 0 with far less waste, 1/2 with as much, 1 with far more
};

Outcome run_case(const Case &given, Effort effort, uint64_t seed, const detail::Tuning &tuning);

} // namespace snug::bench
