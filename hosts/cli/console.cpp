#include "hosts/cli/console.h"

#include "builder/output/output_set.h"
#include "support/error.h"
#include "support/text.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cerrno>
#include <cstdio>

namespace snug::tool {

void tell(std::string_view message) {
    while (!message.empty()) {
        const std::string_view line = message.substr(0, message.find('\n'));
        write_to_stderr(fmt::format("snugpack: {}\n", printable(line)));
        message.remove_prefix(std::min(line.size() + 1, message.size()));
    }
}

void tell(const Notices &notices, const std::string &label) {
    for (const Notice &notice : notices) tell(label + notice.message());
}

void tell_skipped(std::span<const SkippedFile> skipped) {
    for (const auto &[file, why] : skipped) tell(fmt::format("skipped {}: {}", file, why));
}

std::string json_text(const std::string &text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

TextInput::TextInput(const std::string &argument) {
    constexpr size_t kMaxBytes = size_t{1} << 30;
    const std::unique_ptr<Stream> source = argument == "-" ? standard_input() : open_file(argument);
    name = source->name();
    text = decode_text(source->read_all(kMaxBytes), name,
                       "this is a spreadsheet, not a table in text; save it as CSV");
}

void TextInput::tell_unused_columns(const std::vector<std::string> &titles) const {
    if (!titles.empty()) tell(fmt::format("{}: columns not used: {}", name, fmt::join(titles, ", ")));
}

SvgOutput::SvgOutput(std::string path, const std::string &input_argument, bool (*is_ours)(std::string_view),
                     bool force)
    : path_(std::move(path)), inputs_({input_argument == "-" ? standard_input_path() : Path(input_argument)}),
      is_ours_(is_ours), force_(force) {
    if (!path_.empty()) Ownership(known_by_text(is_ours_), {inputs_, force_}).claim(Path(path_));
}

void SvgOutput::write_if_wanted(const std::function<std::string()> &draw) {
    if (!path_.empty()) write_text_file({path_, draw()}, is_ours_, {inputs_, force_});
}

void flush_results() {
    if (std::fflush(stdout) != 0)
        throw Error("cannot write the result: {}", std::generic_category().message(errno));
}

std::string print_duration(std::chrono::steady_clock::duration duration) {
    const double seconds = std::chrono::duration<double>(duration).count();
    if (seconds >= 1) return fmt::format("{:.1f} s", seconds);
    return fmt::format("{:.{}f} ms", 1000 * seconds, seconds < 0.01 ? 1 : 0);
}

} // namespace snug::tool
