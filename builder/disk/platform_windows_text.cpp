// Between Windows' text and errors, and ours.
#include "builder/disk/platform_windows.h"

#include <array>

namespace snug::tool {
namespace {

// std::system_category's messages are not in UTF-8.
class WindowsErrors final : public std::error_category {
  public:
    const char *name() const noexcept override { return "windows"; }

    std::string message(int code) const override {
        if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION || code == ERROR_USER_MAPPED_FILE)
            return "another program has it open";
        std::array<wchar_t, 512> text{};
        const DWORD flags =
            FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
        const DWORD size =
            FormatMessageW(flags, nullptr, DWORD(code), 0, text.data(), DWORD(text.size()), nullptr);
        const std::string line = to_utf8({text.data(), size});
        return size > 0 ? line.substr(0, line.find_last_not_of(". ") + 1) : "error " + std::to_string(code);
    }
};

} // namespace

std::wstring to_utf16(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    wide.resize(size_t(
        MultiByteToWideChar(CP_UTF8, 0, text.data(), int(text.size()), wide.data(), int(wide.size()))));
    return wide;
}

std::string to_utf8(std::wstring_view text) {
    std::string narrow(3 * text.size(), '\0');
    narrow.resize(size_t(WideCharToMultiByte(CP_UTF8, 0, text.data(), int(text.size()), narrow.data(),
                                             int(narrow.size()), nullptr, nullptr)));
    return narrow;
}

std::error_code last_error() {
    const DWORD code = GetLastError();
    static const WindowsErrors others;
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME: return make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_ACCESS_DENIED: return make_error_code(std::errc::permission_denied);
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS: return make_error_code(std::errc::file_exists);
    case ERROR_DIRECTORY: return make_error_code(std::errc::not_a_directory);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return make_error_code(std::errc::no_space_on_device);
    case ERROR_WRITE_PROTECT: return make_error_code(std::errc::read_only_file_system);
    default: return {int(code), others};
    }
}

} // namespace snug::tool
