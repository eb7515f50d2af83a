#include "builder/jobs/build_rule.h"

#include <algorithm>

namespace snug::tool {
namespace {

// The earliest of all times for a file that is not there.
FileTime changed_at(const Path &path) { return look_at(path).written_at; }

} // namespace

BuildRule::BuildRule(const Path &depfile, const Path &target, std::vector<Path> inputs,
                     std::vector<Path> folders, std::vector<Path> outputs)
    : target_(target.empty() ? outputs.front() : target), inputs_(std::move(inputs)),
      folders_(std::move(folders)), outputs_(std::move(outputs)) {
    const auto is_target = [own = final_path(target_)](const Path &path) { return final_path(path) == own; };
    if (is_target(depfile) || std::ranges::any_of(outputs_, is_target)) outputs_.clear();
}

std::vector<Path> BuildRule::prerequisites() const {
    std::vector<Path> all = inputs_;
    all.insert(all.end(), folders_.begin(), folders_.end());
    all.insert(all.end(), outputs_.begin(), outputs_.end());
    return all;
}

std::optional<FileTime> BuildRule::date_for_outputs(FileTime start) const {
    constexpr auto kTimeToLaunch = std::chrono::seconds(1);
    if (targets_an_output()) return std::nullopt;
    FileTime date = start - kTimeToLaunch;
    for (const std::vector<Path> *paths : {&inputs_, &folders_})
        for (const Path &path : *paths) date = std::max(date, changed_at(path));
    return date;
}

void BuildRule::satisfy(const std::function<void()> &write) const {
    std::vector<FileTime> times(folders_.size());
    std::ranges::transform(folders_, times.begin(), changed_at);
    write();
    // Writing into a folder of inputs must not look like a new image. Only a folder's owner can set its time.

    for (size_t i = 0; i < folders_.size(); ++i)
        if (changed_at(folders_[i]) != times[i]) set_written_at(folders_[i], times[i]);
    if (targets_an_output() && !touch(target_)) throw_cannot("write", target_);
}

} // namespace snug::tool
