// Turns a solution into the caller's snug_layout.
#pragma once

#include "pack/problem/solution.h"

namespace snug::detail {

// Sets the placements, the pages, the count left out and the waste.
Failure write_layout(const Request &request, const Inventory &inventory, const Solution &solution,
                     snug_layout &out, Arena &arena);

// Gives `out` its placements and pages, which are not initialised.
bool allocate_layout(const Request &request, size_t page_count, snug_layout &out);

// The one block that a result owns, which remembers its allocator. Returns its free bytes, or null.
std::byte *allocate_storage(const snug_allocator &allocator, size_t bytes, void *&storage);
void release_storage(void *storage);

// What each C entry point does around `fill`. A result that failed owns nothing, and says why.
template <class Result, class Fill>
snug_status fill_result(Result *out, void (*release)(Result *), Fill fill) {
    if (!out) return SNUG_ERROR_INVALID_ARGUMENT;
    *out = {};
    const Failure failure = fill(*out);
    if (failure) release(out);
    out->error_item = failure.item;
    out->error_text = failure.text;
    return failure.status;
}

double waste_of(const Request &request, int64_t page_area, int64_t left_out_area);

} // namespace snug::detail
