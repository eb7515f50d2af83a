#include "pipelines/settings/values.h"

#include "support/error.h"

namespace snug::tool {

Size parse_size(std::string_view text, int32_t longest) {
    const size_t times = text.find_first_of("xX");
    const auto w = parse_number(text.substr(0, times), 1, longest);
    const auto h = times == std::string_view::npos ? w : parse_number(text.substr(times + 1), 1, longest);
    if (!w || !h)
        throw UsageError("\"{}\" is not a size such as 2048x1024 or 2048, with sides from 1 to {}", text,
                         longest);
    return {*w, *h};
}

std::string print_size(std::optional<Size> size) {
    return size ? fmt::format("{}x{}", size->w, size->h) : "";
}

} // namespace snug::tool
