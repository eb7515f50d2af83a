// The part of platform.h that is about the process.
#include "builder/disk/platform.h"
#include "builder/disk/platform_windows.h"

#include <algorithm>
#include <utility>

#include <fcntl.h>
#include <io.h>

namespace snug::tool {
namespace {

// By the rules of Microsoft's C library, whose own result has lost all characters outside the ANSI code page.
class CommandLine {
  public:
    CommandLine(std::string_view text, bool has_escapes) : rest_(text), has_escapes_(has_escapes) {
        while (skip_spaces()) words.push_back(take_word());
    }

    std::vector<std::string> words;
    bool is_in_quotes = false;

  private:
    bool skip_spaces() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        return !rest_.empty();
    }

    std::string take_word() {
        std::string word;
        while (!rest_.empty() && (is_in_quotes || (rest_[0] != ' ' && rest_[0] != '\t'))) {
            const size_t backslashes = std::min(rest_.find_first_not_of('\\'), rest_.size());
            size_t taken = 1;
            if (has_escapes_ && backslashes > 0 && rest_.substr(backslashes).starts_with('"')) {
                word.append(backslashes / 2, '\\').append(backslashes % 2, '"');
                taken = backslashes + backslashes % 2;
            } else if (is_in_quotes && rest_.starts_with("\"\"")) {
                word += '"';
                taken = 2;
            } else if (rest_[0] == '"') {
                is_in_quotes = !is_in_quotes;
            } else {
                word += rest_[0];
            }
            rest_.remove_prefix(taken);
        }
        return word;
    }

    std::string_view rest_;
    bool has_escapes_;
};

std::vector<std::string> arguments_of_process() {
    const std::string text = to_utf8(GetCommandLineW());
    CommandLine line(text, true);
    // In "my art\", as PowerShell completes a folder's name, the backslash is not meant to escape the quote.
    if (line.is_in_quotes)
        if (CommandLine plain(text, false); !plain.is_in_quotes) line = std::move(plain);
    if (!line.words.empty()) line.words.erase(line.words.begin());
    return std::move(line.words);
}

// It runs on a thread of its own. False lets Windows end the process.
BOOL WINAPI on_console_event(DWORD event) {
    const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    const bool is_noted = note_signal(is_key);
    if (is_key) return is_noted ? TRUE : FALSE;
    // The window is closing, and the process ends when this returns.
    while (noted_signals() == Signals::kAllRequestsToEnd) Sleep(10);
    return FALSE;
}

} // namespace

std::vector<std::string> start_process(int /*argc*/, char ** /*argv*/) {
    for (std::FILE *stream : {stdout, stderr}) (void)_setmode(_fileno(stream), _O_BINARY);
    // Else a drive without a disk opens a dialog.
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
    SetConsoleCtrlHandler(on_console_event, TRUE);
    return arguments_of_process();
}

// _isatty is also true of NUL.
bool is_stderr_a_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

// A console gets UTF-16, since its code page is shared with other programs. fmt::print does the same for
// stdout.
void write_to_stderr(std::string_view text) {
    HANDLE stream = GetStdHandle(STD_ERROR_HANDLE);
    DWORD written = 0;
    if (is_stderr_a_terminal()) {
        const std::wstring wide = to_utf16(text);
        WriteConsoleW(stream, wide.data(), DWORD(wide.size()), &written, nullptr);
    } else {
        WriteFile(stream, text.data(), DWORD(text.size()), &written, nullptr);
    }
}

std::array<int, 6> local_time_now() {
    SYSTEMTIME now{};
    GetLocalTime(&now);
    return {now.wYear, now.wMonth, now.wDay, now.wHour, now.wMinute, now.wSecond};
}

// Only GNOME's settings need it.
ProgramResult run_program(const std::vector<std::string> & /*words*/) {
    return {make_error_code(std::errc::function_not_supported)};
}

// The handler is always there.
void listen_for(Signals /*signals*/) {}

} // namespace snug::tool
