// HarfBuzz can measure a pair, but cannot list those that kern. These readers add every pair that a table
// might move. They may add more: only the shaper's answer is kept.
//
// Shaping every pair of a CJK font would take two billion calls.
#pragma once

#include "pipelines/font/pair_list.h"

namespace snug::tool::font {

// In the order of reading.
void add_gpos_pairs(Table gpos, PairList &pairs);

// From left to right.
void add_kern_pairs(Table kern, PairList &pairs);
void add_kerx_pairs(Table kerx, PairList &pairs);

} // namespace snug::tool::font
