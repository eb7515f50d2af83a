#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace snug::tool {

// Writes each line to stderr, after the program's name.
void tell(std::string_view message);

// Throws if any of the results could not be written.
void flush_results();

class Stopwatch {
  public:
    // Such as "12 ms" or "1.4 s".
    std::string elapsed() const;

  private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace snug::tool
