// Flags that take numbers, sizes and names.
#pragma once

#include "support/text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <snugpack/pack.hpp>

#include <charconv>
#include <optional>

namespace snug::tool {

// In decimal: CLI11's own conversion reads 010 as eight.
template <class T> std::optional<T> parse_number(std::string_view text, T low, T high) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool is_valid =
        error == std::errc() && end == text.data() + text.size() && value >= low && value <= high;
    return is_valid ? std::optional(value) : std::nullopt;
}

template <class T>
CLI::Option *add_number(CLI::App &command, const std::string &flag, T &target, T low, T high,
                        const std::string &help) {
    const auto store = [flag, &target, low, high](const std::string &text) {
        const std::optional<T> value = parse_number(text, low, high);
        if (!value)
            throw CLI::ValidationError(flag, fmt::format("\"{}\" is not a {}number from {} to {}", text,
                                                         std::is_integral_v<T> ? "whole " : "", low, high));
        target = *value;
    };
    return command.add_option_function<std::string>(flag, store, help)->type_name("N");
}

inline Size parse_size(const std::string &flag, std::string_view text, int32_t longest) {
    const size_t times = text.find_first_of("xX");
    const auto w = parse_number(text.substr(0, times), 1, longest);
    const auto h = times == std::string_view::npos ? w : parse_number(text.substr(times + 1), 1, longest);
    if (!w || !h)
        throw CLI::ValidationError(
            flag, fmt::format("\"{}\" is not a size such as 2048x1024 or 2048, with sides from 1 to {}", text,
                              longest));
    return {*w, *h};
}

inline CLI::Option *add_size(CLI::App &command, const std::string &flag,
                             const std::function<void(Size)> &take, const std::string &help) {
    const auto store = [flag, take](const std::string &text) { take(parse_size(flag, text, SNUG_MAX_SIDE)); };
    return command.add_option_function<std::string>(flag, store, help)->type_name("WxH|N");
}

// A flag that may be repeated, with one value each time.
inline CLI::Option *add_repeatable(CLI::App &command, const std::string &flag,
                                   const std::function<void(const std::string &)> &take,
                                   const std::string &help) {
    const auto take_all = [take](const std::vector<std::string> &values) {
        std::ranges::for_each(values, take);
    };
    return command.add_option_function<std::vector<std::string>>(flag, take_all, help)
        ->allow_extra_args(false)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

// Numbers between commas, each perhaps followed by `unit`. Nothing if any is out of range.
template <class T>
std::optional<std::vector<T>> parse_numbers(std::string_view text, T low, T high,
                                            std::string_view unit = {}) {
    std::vector<T> values;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(',', start), text.size());
        std::string_view number = trimmed(text.substr(start, end - start));
        if (number.ends_with(unit)) number = trimmed(number.substr(0, number.size() - unit.size()));
        const std::optional<T> value = parse_number(number, low, high);
        if (!value) return std::nullopt;
        values.push_back(*value);
        start = end + 1;
    }
    return values;
}

inline CLI::Option *add_threads(CLI::App &command, int32_t &threads) {
    constexpr int32_t kMaxThreads = 256;
    return add_number(command, "--threads", threads, 0, kMaxThreads,
                      "Default 0: one per core. The result is the same for any number");
}

inline void add_force(CLI::App &command, bool &force) {
    command.add_flag("--force", force,
                     "Also replace files that an earlier run did not write; never an input");
}

inline CLI::Option *add_time(CLI::App &command, double &seconds) {
    return add_number(
               command, "--time", seconds, 0.001, 1e6,
               "How long best and optimal search, in all; a cap at lower efforts. Results may then vary")
        ->type_name("SECONDS");
}

inline void add_table_argument(CLI::App &command, const std::string &name, std::string &target) {
    command.add_option(name, target, "The table; - for standard input")
        ->required()
        ->type_name("")
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
}

// Any number of paths. CLI11 reads an extra argument such as [old] as a list, so none is left to be extra.
inline CLI::Option *add_paths(CLI::App &command, const std::string &name, std::vector<std::string> &paths,
                              const std::string &help) {
    constexpr int kMorePathsThanAnyShellGives = 1 << 29;
    return command.add_option(name, paths, help)
        ->expected(kMorePathsThanAnyShellGives, -1)
        ->allow_extra_args(false)
        ->type_name("")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

// `names` are in the order of the enumeration.
template <class Enum>
CLI::Option *add_choice(CLI::App &command, const std::string &flag, Enum &target,
                        const std::vector<std::string> &names, const std::string &help) {
    const auto store = [flag, &target, names](const std::string &text) {
        const auto found = std::ranges::find(names, ascii_lower(text));
        if (found == names.end())
            throw CLI::ValidationError(flag,
                                       fmt::format("\"{}\" is not one of {}", text, fmt::join(names, ", ")));
        target = Enum(found - names.begin());
    };
    return command
        .add_option_function<std::string>(flag, store, fmt::format("{}: {}", help, fmt::join(names, ", ")))
        ->type_name("NAME");
}

// The names that add_choice gave an option; none for any other.
inline std::vector<std::string> choices_of(const CLI::Option &option) {
    if (option.get_type_name() != "NAME") return {};
    const std::string &help = option.get_description();
    std::vector<std::string> names;
    for (size_t end = help.rfind(':'); end < help.size();) {
        const size_t start = end + 2;
        end = help.find(',', start);
        names.push_back(help.substr(start, end - start));
    }
    return names;
}

} // namespace snug::tool
