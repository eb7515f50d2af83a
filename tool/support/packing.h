// What every job that calls the offline packer needs around the call.
#pragma once

#include "support/interruption.h"
#include "support/progress.h"

#include <snugpack/pack.hpp>

#include <string>

namespace snug::tool {

// A callback that draws the bar, and ends the search at an interruption.
std::function<bool(const Progress &)> search_progress(const char *label, ProgressBar &bar,
                                                      const Interruption &interruption);

// Those that end a search with the best layout so far: Ctrl-C, if it has a time limit or seeks a proof.
std::vector<int> signals_that_end_search(const PackOptions &options);

// Throws for rules that contradict each other. A fault in an item is left in the layout, since only the job
// knows the item's name.
Layout pack_with_progress(std::span<const Size> sizes, PackOptions options, ProgressBar &progress);
Layout pack_with_progress(const std::function<Layout(const PackOptions &)> &call, PackOptions options,
                          ProgressBar &progress);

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
