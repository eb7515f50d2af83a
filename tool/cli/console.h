#pragma once

#include "output/ownership.h"
#include "support/notice.h"

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

// Writes each line to stderr, after the program's name.
void tell(std::string_view message);
void tell(const Notices &notices, const std::string &label = {});

// A table given as a file, or as - for standard input.
struct TextInput {
    explicit TextInput(const std::string &argument);

    void tell_unused_columns(const std::vector<std::string> &titles) const;

    std::string name; // for messages
    std::string text;
};

// The picture that --svg asks for.
class SvgOutput {
  public:
    // `path` may be empty. Throws at once if the file that is there must stay.
    SvgOutput(std::string path, const std::string &input_argument, bool (*is_ours)(std::string_view),
              bool force);

    void write_if_wanted(const std::function<std::string()> &draw);

  private:
    std::string path_;
    Inputs inputs_;
    bool (*is_ours_)(std::string_view);
    bool force_;
};

// Throws if any of the results could not be written.
void flush_results();

class Stopwatch {
  public:
    using Duration = std::chrono::steady_clock::duration;

    explicit Stopwatch(Duration earlier = {}) : start_(std::chrono::steady_clock::now() - earlier) {}

    Duration duration() const { return std::chrono::steady_clock::now() - start_; }
    // Such as "12 ms" or "1.4 s".
    std::string elapsed() const;

  private:
    std::chrono::steady_clock::time_point start_;
};

} // namespace snug::tool
