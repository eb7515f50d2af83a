// Requests to end, such as Ctrl-C, which a command can put off until it has tidied up.
#pragma once

#include <cstdint>
#include <stdexcept>

namespace snug::tool {

// Not an Error, since it must also end a command that outlives those.
struct Interrupted : std::runtime_error {
    using std::runtime_error::runtime_error;
};

enum class Signals { kNone, kCtrlC, kAllRequestsToEnd };

// While one lives, these signals do not end the program, but are only noted. A second one ends it as usual.
// An inner one shares the outer one's request.
class Interruption {
  public:
    explicit Interruption(Signals signals);
    Interruption(const Interruption &) = delete;
    Interruption &operator=(const Interruption &) = delete;
    ~Interruption();

    bool was_requested() const;

  private:
    Signals outer_;
};

// For the platform's handler, on any thread. Returns false if the signal is to end the process.
bool note_signal(bool is_ctrl_c);
Signals noted_signals();

} // namespace snug::tool
