#include "cli/pack_flags.h"

#include "cli/flags.h"
#include "support/error.h"

namespace snug::tool {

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
    add_number(command, "--height", options_.height, 1, SNUG_MAX_SIDE,
               "A strip this high, of the least width")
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
    add_time(command, options_.time_limit);
    add_threads(command, options_.threads);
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
