#pragma once

#include "builder/output/ownership.h"
#include "pipelines/collage/photos.h"
#include "support/notice.h"

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

// Writes each line to stderr, after the program's name.
void tell(std::string_view message);
void tell(const Notices &notices, const std::string &label = {});
void tell_skipped(std::span<const SkippedFile> skipped);

// With its quotes. A file's name need not be UTF-8, but JSON must be.
std::string json_text(const std::string &text);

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

// Such as "12 ms" or "1.4 s".
std::string print_duration(std::chrono::steady_clock::duration duration);

class Stopwatch {
  public:
    std::string elapsed() const { return print_duration(std::chrono::steady_clock::now() - start_); }

  private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace snug::tool
