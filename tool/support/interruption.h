#pragma once

#include <csignal>
#include <stdexcept>
#include <utility>
#include <vector>

namespace snug::tool {

// Not an Error, since it must also end a command that outlives those.
struct Interrupted : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// While one lives, Ctrl-C does not end the program: a long search asks was_requested(), and ends with the
// best that it has. A second Ctrl-C ends the program as usual. An inner one shares the outer one's request.
class Interruption {
  public:
    explicit Interruption(const std::vector<int> &signals = {SIGINT});
    Interruption(const Interruption &) = delete;
    Interruption &operator=(const Interruption &) = delete;
    ~Interruption();

    bool was_requested() const;

  private:
    std::vector<std::pair<int, struct sigaction>> previous_; // of the signals that it catches
};

} // namespace snug::tool
