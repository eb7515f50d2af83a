// --stock 2440x1220,count=3,cost=40
#pragma once

#include "pipelines/settings/table.h"

namespace snug::tool {

Setting &add_stock(SettingTable &table, std::vector<Stock> &stock);

} // namespace snug::tool
