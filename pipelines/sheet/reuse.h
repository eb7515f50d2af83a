// Takes whole pages, or some of their bands, from the files of the last build.
#pragma once

#include "pipelines/sheet/cache.h"
#include "pipelines/sheet/state.h"

namespace snug::tool {

// Of all that the page shows.
uint64_t content_hash(const PagePlan &page, const Encoding &encoding);

// `before` is what the state file says of this page, and `read` gives the bytes that its file has now.
void reuse_page(PagePlan &page, const StoredPage &before, const std::function<std::string()> &read,
                const SheetCache &cache, const Encoding &encoding);

} // namespace snug::tool
