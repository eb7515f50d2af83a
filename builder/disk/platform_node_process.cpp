// The process in WebAssembly. The command runs in a worker, which leaves Node's own thread free for signals.
#include "builder/disk/platform.h"
#include "builder/disk/platform_node.h"
#include "support/text.h"

#include <cstdlib>

namespace snug::tool {

using namespace node;

extern "C" bool offer_signal(bool is_ctrl_c) { return note_signal(is_ctrl_c); }

// signals.cjs offers them all.
void listen_for(Signals /*signals*/) {}

struct WasiBuffer {
    const char *bytes;
    size_t size;
};

// The C library's files call these two, by the names after them.
uint16_t write_buffers(int file, const WasiBuffer *parts, size_t count,
                       size_t *written) __asm__("__wasi_fd_write");
uint16_t close_file(int file) __asm__("__wasi_fd_close");

uint16_t write_buffers(int file, const WasiBuffer *parts, size_t count, size_t *written) {
    *written = 0;
    for (const auto [bytes, size] : std::span(parts, count)) {
        if (const std::error_code error = error_in(node_write(file, bytes, size)))
            return uint16_t(error.value());
        *written += size;
    }
    return 0;
}

uint16_t close_file(int file) { return uint16_t(error_in(node_close(file)).value()); }

std::vector<std::string> start_process(int argc, char **argv) {
    node_environment();
    static std::string variables = picked();
    for (const std::string_view variable : split(variables, '\0'))
        if (!variable.empty()) putenv(const_cast<char *>(variable.data()));
    (void)std::setvbuf(stdout, nullptr, _IOFBF, 0);
    return {argv + 1, argv + argc};
}

bool is_stderr_a_terminal() { return node_is_terminal(2) == 1; }

void write_to_stderr(std::string_view text) { node_write(2, text.data(), text.size()); }

std::array<int, 6> local_time_now() {
    std::array<int, 6> parts{};
    node_local_time(parts.data());
    return parts;
}

ProgramResult run_program(const std::vector<std::string> &words) {
    std::string line;
    for (const std::string &word : words) line.append(word) += '\0';
    const int result = node_run(line.data(), line.size());
    return result < 0 ? ProgramResult{error_in(result)} : ProgramResult{{}, result == 1, picked()};
}

} // namespace snug::tool
