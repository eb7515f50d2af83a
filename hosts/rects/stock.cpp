#include "hosts/rects/stock.h"

#include "pipelines/settings/values.h"
#include "support/error.h"

namespace snug::tool {
namespace {

std::vector<Stock> parse_stock(const Values &values) {
    constexpr double kMaxCost = 1e15;
    std::vector<Stock> stock;
    size_t costs = 0;
    for (const std::string &value : values) {
        const std::string lower = ascii_lower(value);
        const std::vector<std::string_view> parts = split(lower, ',');
        const Size size = parse_size(trimmed(parts[0]));
        std::optional<int32_t> count;
        std::optional<double> cost;
        for (size_t i = 1; i < parts.size(); ++i) {
            const std::string_view part = trimmed(parts[i]),
                                   number = trimmed(part.substr(part.find('=') + 1));
            if (part.starts_with("count=") && !count && (count = parse_number(number, 1, INT32_MAX)))
                continue;
            if (part.starts_with("cost=") && !cost && (cost = parse_number(number, 0.0, kMaxCost))) continue;
            throw UsageError("\"{}\" is not like 2440x1220,count=3,cost=39.5", value);
        }
        costs += size_t(cost.has_value());
        stock.push_back({size, count.value_or(0), cost.value_or(0)});
    }
    if (costs != 0 && costs != stock.size()) throw UsageError("give a cost for every page, or for none");
    return stock;
}

} // namespace

Setting &add_stock(SettingTable &table, std::vector<Stock> &stock) {
    const auto print = [&stock] {
        Values kinds;
        for (const Stock &kind : stock)
            kinds.push_back(fmt::format("{},count={},cost={}", print_size(kind.size), kind.count, kind.cost));
        return print_list(kinds);
    };
    return table
        .add({"stock", ValueType::kText, "WxH[,count=N][,cost=C]",
              "A kind of page; repeat it for each. The cheapest are chosen",
              [&stock](const Values &values) { stock = parse_stock(values); }, print})
        .as_list();
}

} // namespace snug::tool
