#pragma once

#include <csignal>
#include <utility>
#include <vector>

namespace snug::tool {

// While one lives, Ctrl-C does not end the program: a long search asks was_requested(), and ends with the
// best that it has. A second Ctrl-C ends the program as usual. Only one may live at a time.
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
