#include "cli/console.h"

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace snug::tool {

void tell(std::string_view message) {
    while (!message.empty()) {
        const std::string_view line = message.substr(0, message.find('\n'));
        (void)std::fprintf(stderr, "snugpack: %s\n", printable(line).c_str());
        message.remove_prefix(std::min(line.size() + 1, message.size()));
    }
}

TextInput::TextInput(const std::string &argument, const std::string &output)
    : name(argument == "-" ? "<stdin>" : argument) {
    constexpr size_t kMostBytes = size_t{1} << 30;
    const bool is_piped = argument == "-";
    if (is_same_file(is_piped ? "/dev/stdin" : argument, output))
        throw Error("{}: this would overwrite the input; choose another name", output);
    const File file = is_piped ? nullptr : open_to_read(argument);
    text = decode_text(read_all(is_piped ? stdin : file.get(), name, kMostBytes), name);
}

void TextInput::tell_unused_columns(const std::vector<std::string> &titles) const {
    if (!titles.empty()) tell(fmt::format("{}: columns not used: {}", name, fmt::join(titles, ", ")));
}

void flush_results() {
    if (std::fflush(stdout) != 0)
        throw Error("cannot write the result: {}", std::generic_category().message(errno));
}

std::string Stopwatch::elapsed() const {
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (seconds >= 1) return fmt::format("{:.1f} s", seconds);
    return fmt::format("{:.{}f} ms", 1000 * seconds, seconds < 0.01 ? 1 : 0);
}

} // namespace snug::tool
