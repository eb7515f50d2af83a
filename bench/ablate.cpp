// Turns each mechanism of src/pack/tuning.h off in turn, and prints the waste and the time that this costs.
#include "workload.h"

#include <fmt/format.h>

#include <cmath>

namespace snug::bench {
namespace {

std::string change_without(const Knob &knob, const std::vector<Case> &cases, Effort effort, uint64_t seeds) {
    detail::Tuning without;
    without.*knob.value = 0;
    double waste = 0, time = 0, pages = 0;
    for (const Case &given : cases)
        for (uint64_t seed = 0; seed < seeds; ++seed) {
            run_case(given, Effort::kFast, seed, {}); // so that neither finds the CPU's caches cold
            const Outcome on = run_case(given, effort, seed, {}),
                          off = run_case(given, effort, seed, without);
            waste += off.log_waste - on.log_waste;
            time += off.log_seconds - on.log_seconds;
            pages += off.pages - on.pages;
        }
    const auto percent = [&](double sum) { return 100 * std::expm1(sum / double(cases.size() * seeds)); };
    return fmt::format("{:+8.1f}%{:+8.1f}%{:+7.1f}", percent(waste), percent(time), pages / double(seeds));
}

} // namespace
} // namespace snug::bench

int main(int argc, char **argv) try {
    using namespace snug::bench;
    const std::vector<std::string> words(argv + 1, argv + argc), efforts{"fast", "default", "best"};
    const auto effort = words.size() < 3 ? efforts.end() : std::ranges::find(efforts, words[1]);
    if (effort == efforts.end())
        throw std::runtime_error("usage: ablate FOLDER|generated fast|default|best SEEDS [MECHANISM...]");
    const std::vector<Case> cases = words[0] == "generated" ? generated_cases() : read_cases(words[0]);
    fmt::print("{:20}{:>9}{:>9}{:>7}\n", "without", "waste", "time", "pages");
    for (const Knob &knob : std::span(kKnobs).first(kMechanisms))
        if (words.size() == 3 || std::ranges::count(words, knob.name) > 0)
            fmt::print(
                "{:20}{}\n", knob.name,
                change_without(knob, cases, snug::Effort(effort - efforts.begin()), std::stoull(words[2])));
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
