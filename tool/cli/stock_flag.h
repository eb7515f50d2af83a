// --stock 2440x1220,count=3,cost=40
#pragma once

#include <snugpack/pack.hpp>

#include <string>
#include <vector>

namespace snug::tool {

// Throws for a value that it cannot read, and if only some give a cost.
std::vector<Stock> parse_stock(const std::vector<std::string> &values);

} // namespace snug::tool
