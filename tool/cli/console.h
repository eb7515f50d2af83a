#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

// Writes each line to stderr, after the program's name.
void tell(std::string_view message);

// A table given as a file, or as - for standard input.
struct TextInput {
    // Throws if `output`, which may be empty, is the same file.
    TextInput(const std::string &argument, const std::string &output);

    void tell_unused_columns(const std::vector<std::string> &titles) const;

    std::string name; // for messages
    std::string text;
};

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
