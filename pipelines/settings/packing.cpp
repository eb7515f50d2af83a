#include "pipelines/settings/packing.h"

#include "pipelines/settings/values.h"
#include "support/error.h"

namespace snug::tool {
namespace {

void add_page_settings(SettingTable &table, PackSettings &settings) {
    PackOptions &options = settings.options;
    table.start_group("Pages");
    table.add_size("max-size", settings.max_size, "The largest page; what does not fit goes to further pages")
        .by_default(std::to_string(settings.default_max_side));
    const auto fix_size = [&options](const Values &values) {
        const Size size = parse_size(values[0]);
        options.width = size.w;
        options.height = size.h;
    };
    const auto fixed_size = [&options] {
        return options.width != 0 && options.height != 0 ? print_size(Size{options.width, options.height})
                                                         : "";
    };
    table
        .add({"size", ValueType::kSize, "WxH|N", "The fewest pages of exactly this size", fix_size,
              fixed_size})
        .excludes({"width", "height"});
    table.add_number("width", options.width, 1, SNUG_MAX_SIDE, "A strip this wide, of the least height");
    table.add_number("height", options.height, 1, SNUG_MAX_SIDE, "A strip this high, of the least width");
    table.add_number("max-pages", options.max_pages, 1, INT32_MAX, "Use no more pages than this");
    table.add_switch("pot", options.power_of_two, "Page sides are powers of two");
    table.add_switch("square", options.square, "Pages are square");
    table.add_number("multiple", options.multiple, 1, SNUG_MAX_SIDE, "Page sides are multiples of this");
    table
        .add_number<double>("max-aspect", options.max_aspect, 0, SNUG_MAX_SIDE,
                            "The longer side over the shorter; 0 allows any shape")
        .shown_as("R");
}

void add_search_settings(SettingTable &table, PackOptions &options) {
    table.start_group("Search");
    table.add_choice("effort", options.effort, {"fast", "default", "best", "optimal"}, "How hard to search")
        .by_default("");
    add_time(table, options.time_limit);
    add_threads(table, options.threads);
    add_seed(table, options.seed);
    table.add_choice("algorithm", options.algorithm, {"auto", "guillotine", "skyline", "maxrects"},
                     "The search, or one plain pass");
    table.add_choice("order", options.order, {"area", "height", "width", "long-side", "perimeter", "input"},
                     "For a plain pass");
}

} // namespace

PackOptions PackSettings::resolved() const {
    PackOptions whole = options;
    const int32_t roomy = std::max({default_max_side, options.width, options.height});
    whole.max_width = max_size ? max_size->w : roomy;
    whole.max_height = max_size ? max_size->h : roomy;
    if (const Layout empty = pack(std::span<const Size>(), whole); !empty)
        throw UsageError("{}", empty.error_text());
    return whole;
}

void add_pack_settings(SettingTable &table, PackSettings &settings) {
    table.start_group("Items");
    table.add_switch("rotate", settings.options.rotate, "Allow quarter turns");
    table.add_number("gap", settings.options.gap, 0, SNUG_MAX_SIDE, "Pixels between items");
    table.add_number("border", settings.options.border, 0, SNUG_MAX_SIDE,
                     "Pixels between items and the page's edge");
    add_page_settings(table, settings);
    add_search_settings(table, settings.options);
}

Setting &add_threads(SettingTable &table, int32_t &threads) {
    constexpr int32_t kMaxThreads = 256;
    return table
        .add_number("threads", threads, 0, kMaxThreads, "0 is one per core. Any number gives the same result")
        .keeps_output();
}

Setting &add_time(SettingTable &table, double &seconds) {
    return table
        .add_number("time", seconds, 0.001, 1e6,
                    "How long best and optimal search, in all; a cap at lower efforts. Results may then vary")
        .shown_as("SECONDS");
}

Setting &add_seed(SettingTable &table, uint64_t &seed) {
    return table.add_number<uint64_t>("seed", seed, 0, UINT64_MAX, "Another seed gives another layout");
}

} // namespace snug::tool
