#include "builder/jobs/build_rule.h"

#include <algorithm>

namespace snug::tool {
namespace {

// The earliest of all times for a file that is not there.
fs::file_time_type changed_at(const fs::path &path) {
    std::error_code missing;
    return fs::last_write_time(path, missing);
}

} // namespace

BuildRule::BuildRule(const fs::path &depfile, const fs::path &target, std::vector<fs::path> inputs,
                     std::vector<fs::path> folders, std::vector<fs::path> outputs)
    : target_(target.empty() ? outputs.front() : target), inputs_(std::move(inputs)),
      folders_(std::move(folders)), outputs_(std::move(outputs)) {
    const auto is_target = [own = final_path(target_)](const fs::path &path) {
        return final_path(path) == own;
    };
    if (is_target(depfile) || std::ranges::any_of(outputs_, is_target)) outputs_.clear();
}

std::vector<fs::path> BuildRule::prerequisites() const {
    std::vector<fs::path> all = inputs_;
    all.insert(all.end(), folders_.begin(), folders_.end());
    all.insert(all.end(), outputs_.begin(), outputs_.end());
    return all;
}

std::optional<fs::file_time_type> BuildRule::date_for_outputs(fs::file_time_type start) const {
    constexpr auto kTimeToLaunch = std::chrono::seconds(1);
    if (targets_an_output()) return std::nullopt;
    fs::file_time_type date = start - kTimeToLaunch;
    for (const std::vector<fs::path> *paths : {&inputs_, &folders_})
        for (const fs::path &path : *paths) date = std::max(date, changed_at(path));
    return date;
}

void BuildRule::satisfy(const std::function<void()> &write) const {
    std::vector<fs::file_time_type> times(folders_.size());
    std::ranges::transform(folders_, times.begin(), changed_at);
    write();
    // Writing into a folder of inputs must not look like a new image. Only a folder's owner can set its time.
    std::error_code not_allowed;
    for (size_t i = 0; i < folders_.size(); ++i)
        if (changed_at(folders_[i]) != times[i]) fs::last_write_time(folders_[i], times[i], not_allowed);
    if (targets_an_output() && !touch(target_)) throw_cannot("write", target_);
}

} // namespace snug::tool
