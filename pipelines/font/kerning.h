#pragma once

#include "pipelines/font/characters.h"
#include "pipelines/font/typeface.h"
#include "support/context.h"

namespace snug::tool::font {

struct KerningPair {
    char32_t left, right; // as they stand on the line, whichever way their script reads
    double amount;        // in ems; negative brings them closer
};

// Every pair of `characters` whose amount is not 0, in order.
std::vector<KerningPair> find_kerning(const Typeface &typeface, std::span<const Character> characters,
                                      const Context &context);

} // namespace snug::tool::font
