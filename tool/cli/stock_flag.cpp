#include "cli/stock_flag.h"

#include "cli/flags.h"

namespace snug::tool {

std::vector<Stock> parse_stock(const std::vector<std::string> &values) {
    constexpr double kMaxCost = 1e15;
    std::vector<Stock> stock;
    size_t costs = 0;
    for (const std::string &value : values) {
        const std::vector<std::string> parts = CLI::detail::split(ascii_lower(value), ',');
        const Size size =
            parse_size("--stock", trimmed(parts.empty() ? "" : std::string_view(parts[0])), SNUG_MAX_SIDE);
        std::optional<int32_t> count;
        std::optional<double> cost;
        for (size_t i = 1; i < parts.size(); ++i) {
            const std::string_view part = trimmed(parts[i]),
                                   number = trimmed(part.substr(part.find('=') + 1));
            if (part.starts_with("count=") && !count && (count = parse_number(number, 1, INT32_MAX)))
                continue;
            if (part.starts_with("cost=") && !cost && (cost = parse_number(number, 0.0, kMaxCost))) continue;
            throw CLI::ValidationError("--stock",
                                       fmt::format("\"{}\" is not like 2440x1220,count=3,cost=39.5", value));
        }
        costs += size_t(cost.has_value());
        stock.push_back({size, count.value_or(0), cost.value_or(0)});
    }
    if (costs != 0 && costs != stock.size())
        throw CLI::ValidationError("--stock", "give a cost for every page, or for none");
    return stock;
}

} // namespace snug::tool
