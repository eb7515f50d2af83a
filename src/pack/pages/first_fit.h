// First fit by falling area, for thousands of pages. It gives what plain passes would, but skips the kinds
// that are used up or larger than any free rectangle.
//
// It runs from the default effort up, on random batches of 32,768 items, so that its time stays linear.
#pragma once

#include "pack/fill/free_rects.h"

namespace snug::detail {

class FirstFit {
  public:
    // The kinds fall by area. Check the arena before using it.
    FirstFit(std::span<const Kind> kinds, const Kernels &kernels, Arena &arena);

    // Fills one more box. The runs name their kinds by source, and are valid until the next call.
    std::span<const Run> fill(Size box);
    bool is_done() { return next_left(0) == pool_.kinds.size(); }

  private:
    uint32_t next_left(uint32_t from);
    // Moves `kind` on to the first that is left and fits.
    std::optional<FreeRects::Spot> find_next(uint32_t &kind);

    Pool pool_;
    FreeRects free_;
    List<Run> runs_;
    std::span<uint16_t> left_;
    std::span<uint32_t> skip_to_; // per kind that is used up: a later one, with none left in between
};

} // namespace snug::detail
