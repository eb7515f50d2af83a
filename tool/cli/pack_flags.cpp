#include "cli/pack_flags.h"

#include "support/error.h"
#include "support/text.h"

#include <CLI/CLI.hpp>

#include <charconv>
#include <cmath>

namespace snug::tool {
namespace {

constexpr int32_t kMostThreads = 256;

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

CLI::Option *add_size(CLI::App &command, const std::string &flag, const std::function<void(Size)> &take,
                      const std::string &help) {
    const auto store = [flag, take](const std::string &text) {
        const size_t times = text.find_first_of("xX");
        const auto w = parse_number(std::string_view(text).substr(0, times), 1, SNUG_MAX_SIDE);
        const auto h = times == std::string::npos
                           ? w
                           : parse_number(std::string_view(text).substr(times + 1), 1, SNUG_MAX_SIDE);
        if (!w || !h)
            throw CLI::ValidationError(
                flag, fmt::format("\"{}\" is not a size such as 2048x1024 or 2048, with sides from 1 to {}",
                                  text, SNUG_MAX_SIDE));
        take({*w, *h});
    };
    return command.add_option_function<std::string>(flag, store, help)->type_name("WxH|N");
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

} // namespace

void PackFlags::add_to(CLI::App &command, int32_t default_gap, int32_t default_max_side) {
    options_.gap = default_gap;
    options_.threads = 0;
    default_max_side_ = default_max_side;
    command.option_defaults()->group("Items");
    command.add_flag("--rotate", options_.rotate, "Allow quarter turns");
    add_number(command, "--gap", options_.gap, 0, SNUG_MAX_SIDE,
               fmt::format("Pixels between items (default {})", default_gap));
    add_number(command, "--border", options_.border, 0, SNUG_MAX_SIDE,
               "Pixels between items and the page's edge");
    add_page_flags(command);
    add_search_flags(command);
}

void PackFlags::add_page_flags(CLI::App &command) {
    command.option_defaults()->group("Pages");
    add_size(
        command, "--max-size", [this](Size size) { max_size_ = size; },
        fmt::format("Page limit; what overflows goes to further pages (default {})", default_max_side_));
    const auto fix_size = [this](Size size) {
        options_.width = size.w;
        options_.height = size.h;
    };
    CLI::Option *size = add_size(command, "--size", fix_size, "The fewest pages of exactly this size");
    add_number(command, "--width", options_.width, 1, SNUG_MAX_SIDE, "A strip this wide, of the least height")
        ->excludes(size);
    add_number(command, "--max-pages", options_.max_pages, 1, INT32_MAX, "Use no more pages than this");
    command.add_flag("--pot", options_.power_of_two, "Page sides are powers of two");
    command.add_flag("--square", options_.square, "Pages are square");
    add_number(command, "--multiple", options_.multiple, 1, SNUG_MAX_SIDE,
               "Page sides are multiples of this");
    add_number<double>(command, "--max-aspect", options_.max_aspect, 0, SNUG_MAX_SIDE,
                       "Longer side over shorter (default 2; 0: any shape)")
        ->type_name("R");
}

void PackFlags::add_search_flags(CLI::App &command) {
    command.option_defaults()->group("Search");
    add_choice(command, "--effort", options_.effort, {"fast", "default", "best", "optimal"},
               "How hard to search");
    add_number(command, "--time", options_.time_limit, 0.001, 1e6,
               "Stop searching after this long; results may then vary")
        ->type_name("SECONDS");
    add_number(command, "--threads", options_.threads, 0, kMostThreads,
               "Default 0: one per core. The result is the same for any number");
    add_number<uint64_t>(command, "--seed", options_.seed, 0, UINT64_MAX,
                         "Another seed gives another layout");
    add_choice(command, "--algorithm", options_.algorithm, {"auto", "guillotine", "skyline", "maxrects"},
               "The search, or one plain pass");
    add_choice(command, "--order", options_.order,
               {"area", "height", "width", "long-side", "perimeter", "input"}, "For a plain pass");
}

PackOptions PackFlags::options() const {
    PackOptions options = options_;
    const int32_t roomy = std::max({default_max_side_, options.width, options.height});
    options.max_width = max_size_ ? max_size_->w : roomy;
    options.max_height = max_size_ ? max_size_->h : roomy;
    if (const Layout empty = pack(std::span<const Size>(), options); !empty)
        throw UsageError("{}", empty.error_text());
    return options;
}

} // namespace snug::tool
