// Copies of one photo should not be neighbours.
#pragma once

#include "mosaic/job.h"
#include "mosaic/slicing.h"

namespace snug::detail::mosaic {

// These two take the tree of one panel. The first sets `is_copy` on the leaves that have a copy in the tree.
// Where copies are most of the tree, no search can part them: those are not marked, but counted in the
// result.
size_t mark_copies(std::span<Slice> tree, const Job &job);
// The marked pairs that share an edge, when the measured tree has this height.
size_t count_touching_copies(std::span<const Slice> tree, double height, const Job &job);

// For copies that still touch in the finished layout: swaps one with another photo of its size and page. Does
// nothing if memory runs out.
void swap_copies_apart(const Job &job, Arena &arena);

} // namespace snug::detail::mosaic
