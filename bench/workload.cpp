#include "workload.h"

#include "support/families.h"

#include <chrono>
#include <cmath>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

namespace snug::bench {
namespace {

constexpr double kWasteFloor = 0.0002; // so that perfect layouts do not rule a mean

// Calls take(cells) for each row below the header.
template <class Take> void for_each_row(const std::filesystem::path &path, Take take) {
    std::ifstream file(path);
    std::string line;
    for (std::getline(file, line); std::getline(file, line);) {
        std::ranges::replace(line, ',', ' ');
        std::istringstream cells(line);
        take(cells);
    }
}

} // namespace

std::vector<Case> read_cases(const std::filesystem::path &folder) {
    std::map<std::pair<std::string, bool>, double> peer_areas;
    for_each_row(folder / "peers.csv", [&](std::istream &cells) {
        std::string set, count, rotation, packer;
        double w = 0, h = 0;
        if (cells >> set >> count >> rotation >> packer >> w >> h && packer == "rectpack2D")
            peer_areas[{set, rotation == "on"}] = w * h;
    });
    std::vector<Case> cases;
    const std::filesystem::directory_iterator listing(folder);
    for (const std::filesystem::path &path : std::set<std::filesystem::path>(begin(listing), end(listing))) {
        if (path.extension() != ".csv") continue;
        const std::string name = path.stem().string();
        std::vector<Size> sizes;
        double total = 0;
        for_each_row(path, [&](std::istream &cells) {
            if (Size size{}; cells >> size.w >> size.h) total += double(sizes.emplace_back(size).w) * size.h;
        });
        for (const bool rotate : {false, true}) {
            const auto peer = peer_areas.find({name, rotate});
            if (!sizes.empty())
                cases.push_back({name.substr(0, name.find('.')),
                                 sizes,
                                 {.rotate = rotate},
                                 peer != peer_areas.end() ? 1 - total / peer->second : 1});
        }
    }
    return cases;
}

std::vector<Case> generated_cases() {
    std::vector<Case> cases;
    for (const test::Family &family : test::kFamilies)
        for (uint32_t seed = 0; seed < 8; ++seed) {
            test::Job job = test::make_job(family, seed);
            cases.push_back({family.name, std::move(job.sizes), std::move(job.options)});
        }
    return cases;
}

Outcome run_case(const Case &given, Effort effort, uint64_t seed, const detail::Tuning &tuning) {
    detail::tuning = tuning;
    PackOptions options = given.options;
    options.effort = effort;
    options.seed = seed;
    const auto start = std::chrono::steady_clock::now();
    const Layout layout = pack(given.sizes, options);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    const double waste = std::max(layout.waste(), kWasteFloor);
    return {std::log(waste), std::log(time.count()), double(layout.pages().size()),
            1 / (1 + std::pow(std::max(given.peer_waste, kWasteFloor) / waste, 8))};
}

} // namespace snug::bench
