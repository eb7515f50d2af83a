// Errors travel as exceptions to the host, which shows them. Each names the file, the cause and, if there is
// one, the remedy.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace snug::tool {

// Bad input, or it does not fit: status 1.
class Error : public std::runtime_error {
  public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args &&...args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// Wrong usage: status 2.
class UsageError : public Error {
  public:
    using Error::Error;
};

// Names all bad files in one run. Entries that are empty are passed over.
inline void throw_if_any(const std::vector<std::string> &faults) {
    std::string lines;
    for (const std::string &fault : faults)
        if (!fault.empty()) lines += (lines.empty() ? "" : "\n") + fault;
    if (!lines.empty()) throw Error("{}", lines);
}

} // namespace snug::tool
