// Walks every lookup of GPOS, whatever feature or other lookup uses it. In a text of two glyphs, only a pair
// adjustment or a contextual rule of length two can do what neither glyph shows alone. The layouts are those
// of the OpenType specification's chapters "GPOS" and "Common table formats".
#include "pipelines/font/kerning_tables.h"

#include <array>
#include <map>
#include <optional>

namespace snug::tool::font {
namespace {

enum LookupType : uint16_t { kPair = 2, kContext = 7, kChainedContext = 8, kExtension = 9 };

// A rule's glyphs, classes or coverages: those before the input, the input, and those after it.
enum Part { kBefore, kInput, kAfter };
struct RuleEntry {
    Part part;
    uint16_t value;
};

// Where the horizontal advances lie in the two value records of a pair.
class ValueLayout {
  public:
    ValueLayout(uint16_t first_format, uint16_t second_format) {
        constexpr unsigned kAdvanceAndItsVariation = 0x44;
        for (const unsigned format : {first_format, second_format})
            for (unsigned field = 1; field <= UINT16_MAX; field *= 2) {
                if ((format & field & kAdvanceAndItsVariation) != 0) advances_.push_back(words_);
                if ((format & field) != 0) ++words_;
            }
    }

    size_t words() const { return words_; }
    bool moves(Table values) const {
        return std::ranges::any_of(advances_, [&](size_t index) { return values.word(index) != 0; });
    }

  private:
    size_t words_ = 0;
    std::vector<size_t> advances_;
};

// Of ranges that each hold a first glyph, a last glyph and a value, the one with `glyph`; else an empty
// table.
Table find_range(Table ranges, size_t count, uint16_t glyph) {
    for (size_t low = 0, high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        const Table range = ranges.skip_words(3 * middle);
        if (glyph < range.word(0))
            high = middle;
        else if (glyph > range.word(1))
            low = middle + 1;
        else
            return range;
    }
    return Table();
}

uint16_t class_of(Table classes, uint16_t glyph) {
    if (classes.word(0) == 2) return find_range(classes.skip_words(2), classes.word(1), glyph).word(2);
    const size_t place = size_t{glyph} - classes.word(1);
    return classes.word(0) == 1 && place < classes.word(2) ? classes.word(3 + place) : uint16_t{0};
}

// The entries of a rule, if its length is two. `first` stands for the first of the input, which the rules
// of formats 1 and 2 leave out.
std::optional<std::array<RuleEntry, 2>> two_entries_of(Table rule, bool is_chained,
                                                       std::optional<uint16_t> first) {
    std::vector<RuleEntry> entries;
    size_t at = 0;
    for (const Part part : {kBefore, kInput, kAfter}) {
        if (!is_chained && part != kInput) continue;
        size_t count = rule.word(at);
        at += is_chained ? 1 : 2;
        if (part == kInput && first) {
            entries.push_back({part, *first});
            count -= std::min<size_t>(count, 1);
        }
        if (entries.size() + count > 2) return std::nullopt;
        for (; count > 0; --count) entries.push_back({part, rule.word(at++)});
    }
    if (entries.size() != 2) return std::nullopt;
    return std::array{entries[0], entries[1]};
}

class GposReader {
  public:
    explicit GposReader(PairList &pairs) : pairs_(pairs) {}

    void read_subtable(uint16_t type, Table table) {
        pairs_.spend(1);
        if (type == kExtension) {
            type = table.word(1);
            table = table.skip_bytes(table.long_word(2));
        }
        const uint16_t format = table.word(0);
        if (type == kPair && format == 1) read_glyph_pairs(table);
        if (type == kPair && format == 2) read_class_pairs(table);
        if (type != kContext && type != kChainedContext) return;
        if (format == 1) read_glyph_rules(table, type == kChainedContext);
        if (format == 2) read_class_rules(table, type == kChainedContext);
        if (format == 3) read_coverage_rule(table, type == kChainedContext);
    }

  private:
    using Classes = std::map<uint16_t, GlyphList>;

    // Calls visit(glyph, its index in the coverage) for the atlas's glyphs.
    template <class Visit> void for_each_covered(Table coverage, Visit visit) {
        const size_t count = coverage.count(1);
        const bool has_ranges = coverage.word(0) == 2;
        for (size_t i = 0; i < count; ++i) {
            const Table entry = coverage.skip_words(2 + (has_ranges ? 3 * i : i));
            const size_t first = entry.word(0);
            const size_t last = has_ranges ? entry.word(1) : first;
            pairs_.spend(1 + std::max(first, last) - first);
            for (size_t glyph = first; glyph <= last; ++glyph)
                if (pairs_.has_glyph(uint16_t(glyph)))
                    visit(uint16_t(glyph), has_ranges ? entry.word(2) + glyph - first : i);
        }
    }

    GlyphList covered(Table coverage) {
        GlyphList glyphs;
        for_each_covered(coverage, [&](uint16_t glyph, size_t) { glyphs.push_back(glyph); });
        return glyphs;
    }

    // Class 0 holds all glyphs that the table does not name.
    Classes by_class(const GlyphList &glyphs, Table classes) {
        constexpr size_t kStepsPerSearch = 8;
        pairs_.spend(kStepsPerSearch * glyphs.size());
        Classes groups;
        for (const uint16_t glyph : glyphs) groups[class_of(classes, glyph)].push_back(glyph);
        return groups;
    }

    void read_glyph_pairs(Table table) {
        const ValueLayout values(table.word(2), table.word(3));
        for_each_covered(table.child(1), [&](uint16_t first, size_t index) {
            const Table set = index < table.word(4) ? table.child(5 + index) : Table();
            pairs_.spend(set.count(0));
            for (size_t i = 0; i < set.count(0); ++i) {
                const Table record = set.skip_words(1 + i * (1 + values.words()));
                if (values.moves(record.skip_words(1))) pairs_.add(first, record.word(0));
            }
        });
    }

    void read_class_pairs(Table table) {
        const ValueLayout values(table.word(2), table.word(3));
        const Classes firsts = by_class(covered(table.child(1)), table.child(4));
        if (firsts.empty()) return;
        const Classes seconds = by_class(pairs_.glyphs(), table.child(5));
        pairs_.spend(firsts.size() * seconds.size());
        for (const auto &[row, first_glyphs] : firsts)
            for (const auto &[column, second_glyphs] : seconds)
                if (row < table.word(6) && column < table.word(7) &&
                    values.moves(
                        table.skip_words(8 + (size_t{row} * table.word(7) + column) * values.words())))
                    pairs_.add(first_glyphs, second_glyphs);
    }

    // Calls visit(first entry, second entry) for the rules of length two in set `index` of those whose count
    // is in word `list` of the table.
    template <class Visit>
    void for_each_rule(Table table, size_t list, size_t index, bool is_chained, uint16_t first, Visit visit) {
        const Table set = index < table.word(list) ? table.child(list + 1 + index) : Table();
        constexpr size_t kStepsPerRule = 8;
        pairs_.spend(kStepsPerRule * set.count(0));
        for (size_t i = 0; i < set.count(0); ++i)
            if (const auto entries = two_entries_of(set.child(1 + i), is_chained, first))
                visit((*entries)[0], (*entries)[1]);
    }

    void read_glyph_rules(Table table, bool is_chained) {
        for_each_covered(table.child(1), [&](uint16_t glyph, size_t index) {
            for_each_rule(table, 2, index, is_chained, glyph,
                          [&](RuleEntry a, RuleEntry b) { pairs_.add(a.value, b.value); });
        });
    }

    void read_class_rules(Table table, bool is_chained) {
        const auto classes_of = [&](Part part) { return table.child(is_chained ? 2 + size_t(part) : 2); };
        std::array<Classes, 3> classes;
        const auto glyphs_of = [&](RuleEntry entry) -> const GlyphList & {
            Classes &known = classes[entry.part];
            if (known.empty()) known = by_class(pairs_.glyphs(), classes_of(entry.part));
            return known[entry.value];
        };
        for (const auto &start : by_class(covered(table.child(1)), classes_of(kInput)))
            for_each_rule(table, is_chained ? 5 : 3, start.first, is_chained, start.first,
                          [&](RuleEntry a, RuleEntry b) {
                              if (a.part == kBefore)
                                  pairs_.add(glyphs_of(a), start.second);
                              else
                                  pairs_.add(start.second, glyphs_of(b));
                          });
    }

    void read_coverage_rule(Table table, bool is_chained) {
        if (const auto entries = two_entries_of(table.skip_words(1), is_chained, std::nullopt))
            pairs_.add(covered(table.skip_bytes((*entries)[0].value)),
                       covered(table.skip_bytes((*entries)[1].value)));
    }

    PairList &pairs_;
};

} // namespace

void add_gpos_pairs(Table gpos, PairList &pairs) {
    GposReader reader(pairs);
    const Table lookups = gpos.child(4);
    for (size_t i = 0; i < lookups.count(0); ++i) {
        const Table lookup = lookups.child(1 + i);
        for (size_t j = 0; j < lookup.count(2); ++j)
            reader.read_subtable(lookup.word(0), lookup.child(3 + j));
    }
}

} // namespace snug::tool::font
