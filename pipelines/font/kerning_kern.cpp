// The `kern` table in Microsoft's and Apple's layout, and Apple's `kerx`. Nearly all are plain lists of
// pairs. For the other kinds (classes and state machines) every pair is tried.
#include "pipelines/font/kerning_tables.h"

namespace snug::tool::font {
namespace {

// Each entry is two glyphs and an amount.
void add_listed_pairs(Table entries, size_t count, PairList &pairs) {
    for (size_t i = 0; i < std::min(count, entries.size() / 6); ++i)
        pairs.add(entries.word(3 * i), entries.word(3 * i + 1));
}

void add_every_pair(PairList &pairs) { pairs.add(pairs.glyphs(), pairs.glyphs()); }

} // namespace

void add_kern_pairs(Table kern, PairList &pairs) {
    const bool is_apples = kern.word(0) == 1;
    Table subtable = kern.skip_words(is_apples ? 4 : 2);
    for (size_t left = is_apples ? kern.long_word(2) : kern.word(1); left > 0 && subtable.size() > 0;
         --left) {
        pairs.spend(1);
        const unsigned format = is_apples ? subtable.word(2) & 0xffU : subtable.word(2) >> 8U;
        if (format != 0) return add_every_pair(pairs);
        const Table list = subtable.skip_words(is_apples ? 4 : 3);
        add_listed_pairs(list.skip_words(4), list.word(0), pairs);
        subtable = subtable.skip_bytes(is_apples ? subtable.long_word(0) : subtable.word(1));
    }
}

void add_kerx_pairs(Table kerx, PairList &pairs) {
    Table subtable = kerx.skip_words(4);
    for (size_t left = kerx.long_word(2); left > 0 && subtable.size() > 0; --left) {
        pairs.spend(1);
        if ((subtable.word(3) & 0xffU) != 0) return add_every_pair(pairs);
        add_listed_pairs(subtable.skip_words(14), subtable.long_word(6), pairs);
        subtable = subtable.skip_bytes(subtable.long_word(0));
    }
}

} // namespace snug::tool::font
