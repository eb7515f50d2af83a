// What every job that calls the offline packer needs around the call.
#pragma once

#include "support/context.h"

#include <snugpack/pack.hpp>

#include <string>

namespace snug::tool {

// With the context's threads, deadline and callbacks. The context must outlive the result.
PackOptions in_context(PackOptions options, const char *stage, const Context &context);

// Whether a user would want to end its search early: it has a time limit, or seeks a proof.
bool may_search_long(const PackOptions &options);

// Throws for rules that contradict each other. A fault in an item is left in the layout, since only the
// caller knows the item's name.
Layout refuse_general_fault(Layout layout);

// The one that limits the page, such as "--width".
const char *page_flag(const PackOptions &options);

// Such as "4100x300 exceeds the 2048x2048 page; raise --max-size". Empty if the item fits.
// `offers_rotation` says whether --rotate could be a remedy.
std::string oversize_fault(Size size, const PackOptions &options, bool offers_rotation = true);

// What to do when items are left out.
std::string advice_for_more_room(const PackOptions &options);

// Such as "2 pages (2048x2048, 310x200), 0.41% waste".
std::string describe_pages(std::span<const Size> pages, double waste, bool is_optimal);
std::string describe(const Layout &layout);

} // namespace snug::tool
