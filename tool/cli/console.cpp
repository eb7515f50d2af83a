#include "cli/console.h"

#include "support/error.h"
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
