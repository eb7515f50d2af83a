// One time limit for all the searches of a command.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

namespace snug::tool {

class Deadline {
  public:
    // Never.
    Deadline() = default;
    // From now; never for 0.
    explicit Deadline(double seconds) {
        if (seconds > 0) end_ = Clock::now() + Seconds(seconds);
    }

    // As the packer takes it: 0 for no limit, and otherwise enough for its first layout.
    double time_limit() const {
        constexpr double kShortest = 0.001;
        return end_ ? std::max(Seconds(*end_ - Clock::now()).count(), kShortest) : 0;
    }
    // This share of the time that is left.
    Deadline part(double share) const { return Deadline(share * time_limit()); }

  private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    std::optional<std::chrono::time_point<Clock, Seconds>> end_;
};

} // namespace snug::tool
