#pragma once

#include <csignal>

namespace snug::tool {

// While one lives, Ctrl-C does not end the program: a long search asks was_requested(), and ends with the
// best that it has. A second Ctrl-C ends the program as usual. Only one may live at a time.
class Interruption {
  public:
    // Unless `catches`, it does nothing.
    explicit Interruption(bool catches = true);
    Interruption(const Interruption &) = delete;
    Interruption &operator=(const Interruption &) = delete;
    ~Interruption();

    bool was_requested() const;

  private:
    struct sigaction previous_ {};
    bool catches_;
};

} // namespace snug::tool
