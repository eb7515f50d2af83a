// Tunes the numbers of src/pack/tuning.h by simultaneous perturbation (Spall, 1992). Each step packs one set
// twice, with all numbers moved at random in opposite directions, and goes a little towards the better. Every
// fourth family is held out, and shows whether the gain is real.
#include "workload.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <random>
#include <regex>
#include <set>

namespace snug::bench {
namespace {

using Point = std::array<double, kKnobs.size()>; // logarithms

constexpr double kPerturbation = 0.3, kFirstRate = 0.012;

struct Tuner {
    Effort effort;
    double time_weight; // 1% more time is worth so many percent less waste
    double lag_weight;  // and falling behind the peer costs this much in the logarithm of the waste
    std::mt19937_64 random{1};

    double cost(const Outcome &outcome) const {
        return (outcome.log_waste + time_weight * outcome.log_seconds + lag_weight * outcome.lag) /
               (1 + lag_weight / 2);
    }

    // Rounding up by chance lets small whole numbers move too.
    static detail::Tuning rounded(const Point &point, double chance) {
        detail::Tuning tuning;
        for (size_t i = 0; i < kKnobs.size(); ++i)
            if (tuning.*kKnobs[i].value != 0)
                tuning.*kKnobs[i].value =
                    std::clamp(int32_t(std::exp(point[i]) + chance), 1, kKnobs[i].largest);
        return tuning;
    }

    void step(Point &point, const Point &reach, const Case &given, double rate) {
        Point up = point, down = point;
        for (size_t i = 0; i < point.size(); ++i) {
            const double change = random() % 2 == 0 ? reach[i] : -reach[i];
            up[i] += change;
            down[i] -= change;
        }
        const uint64_t seed = random();
        const double chance = std::uniform_real_distribution<>()(random);
        const double loss = cost(run_case(given, effort, seed, rounded(up, chance)));
        const double gain =
            std::clamp(cost(run_case(given, effort, seed, rounded(down, chance))) - loss, -1.0, 1.0);
        for (size_t i = 0; i < point.size(); ++i)
            point[i] = std::clamp(point[i] + rate * gain * (up[i] - down[i]), 0.0,
                                  std::log(kKnobs[i].largest) + kPerturbation);
    }

    void compare(const char *label, const std::vector<Case> &cases, const detail::Tuning &tuned) const {
        double waste = 0, time = 0;
        for (const Case &given : cases) {
            const Outcome before = run_case(given, effort, 0, {}), after = run_case(given, effort, 0, tuned);
            waste += (after.log_waste - before.log_waste) / double(cases.size());
            time += (after.log_seconds - before.log_seconds) / double(cases.size());
        }
        fmt::print("{}: waste x{:.3f}, time x{:.3f}\n", label, std::exp(waste), std::exp(time));
    }
};

void tune(const std::vector<Case> &cases, Tuner tuner, double seconds, const std::regex &names) {
    std::set<std::string> families;
    std::vector<Case> training, held_out;
    for (const Case &given : cases) families.insert(given.family);
    for (const Case &given : cases)
        (std::distance(families.begin(), families.find(given.family)) % 4 == 3 ? held_out : training)
            .push_back(given);
    Point point{}, reach{};
    for (size_t i = 0; i < kKnobs.size(); ++i) {
        point[i] = std::log(std::max(detail::Tuning{}.*kKnobs[i].value, 1));
        reach[i] = std::regex_match(kKnobs[i].name, names) ? kPerturbation : 0;
    }
    const auto start = std::chrono::steady_clock::now();
    const auto done = [&] {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / seconds;
    };
    while (done() < 1)
        tuner.step(point, reach, training[tuner.random() % training.size()], kFirstRate * (1 - done()));
    const detail::Tuning tuned = Tuner::rounded(point, 0.5);
    for (size_t i = 0; i < kKnobs.size(); ++i)
        if (reach[i] > 0)
            fmt::print("{} {} -> {}\n", kKnobs[i].name, detail::Tuning{}.*kKnobs[i].value,
                       tuned.*kKnobs[i].value);
    tuner.compare("tuned on", training, tuned);
    tuner.compare("held out", held_out, tuned);
}

} // namespace
} // namespace snug::bench

int main(int argc, char **argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() != 6 || (words[1] != "fast" && words[1] != "default"))
        throw std::runtime_error(
            "usage: tune FOLDER fast|default TIME_WEIGHT LAG_WEIGHT SECONDS NAME_PATTERN");
    const std::vector<snug::bench::Case> cases = snug::bench::read_cases(words[0]);
    if (cases.empty()) throw std::runtime_error("the folder has no size tables");
    const snug::Effort effort = words[1] == "fast" ? snug::Effort::kFast : snug::Effort::kDefault;
    snug::bench::tune(cases, {effort, std::stod(words[2]), std::stod(words[3])}, std::stod(words[4]),
                      std::regex(words[5]));
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
