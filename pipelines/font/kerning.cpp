// The font's tables name the pairs that may kern, and HarfBuzz measures just those.
#include "pipelines/font/kerning.h"

#include "pipelines/font/kerning_tables.h"
#include "pipelines/font/pair_shaper.h"
#include "support/error.h"

namespace snug::tool::font {
namespace {

// Places in the list of characters: left, then right.
using Candidate = std::pair<uint32_t, uint32_t>;

std::vector<GlyphPair> glyph_pairs_to_try(hb_face_t *face, std::span<const Character> characters) {
    GlyphList glyphs;
    for (const Character character : characters) glyphs.push_back(uint16_t(character.glyph));
    PairList pairs(glyphs);
    const auto read = [&](const char *tag, void (*add_pairs)(Table, PairList &)) {
        const Owned<hb_blob_t> blob(hb_face_reference_table(face, hb_tag_from_string(tag, -1)));
        unsigned length = 0;
        const char *bytes = hb_blob_get_data(blob.get(), &length);
        add_pairs(Table({bytes, length}), pairs);
    };
    read("GPOS", add_gpos_pairs);
    read("kern", add_kern_pairs);
    read("kerx", add_kerx_pairs);
    return pairs.take();
}

// Characters that share a glyph are tried one by one, since their scripts may differ.
std::vector<Candidate> candidates_among(std::span<const Character> characters, hb_face_t *face) {
    std::vector<std::vector<uint32_t>> users(hb_face_get_glyph_count(face));
    std::vector<bool> is_reversed;
    for (uint32_t i = 0; i < characters.size(); ++i) {
        users[characters[i].glyph].push_back(i);
        is_reversed.push_back(reads_right_to_left(characters[i].code));
    }
    std::vector<Candidate> candidates;
    for (const GlyphPair pair : glyph_pairs_to_try(face, characters)) {
        if (candidates.size() + users[pair.first].size() * users[pair.second].size() > kMaxPairs)
            throw TooManyPairs();
        for (const uint32_t first : users[pair.first]) {
            for (const uint32_t second : users[pair.second]) {
                candidates.emplace_back(first, second);
                if (is_reversed[first] || is_reversed[second]) candidates.emplace_back(second, first);
            }
        }
    }
    std::ranges::sort(candidates);
    candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
    return candidates;
}

} // namespace

std::vector<KerningPair> find_kerning(const Typeface &typeface, std::span<const Character> characters,
                                      const Context &context) {
    hb_face_t *face = hb_font_get_face(typeface.harfbuzz());
    std::vector<Candidate> candidates;
    try {
        candidates = candidates_among(characters, face);
    } catch (const TooManyPairs &) {
        throw Error("{}: kerning is over the limit of {} pairs; take fewer characters, or use --no-kerning",
                    typeface.name(), kMaxPairs);
    }

    constexpr size_t kPairsPerTask = 1 << 15;
    const Owned<hb_font_t> font = make_positioning_font(typeface.harfbuzz());
    const double em = hb_face_get_upem(face);
    std::vector<KerningPair> pairs(candidates.size());
    context.run("kerning", (pairs.size() + kPairsPerTask - 1) / kPairsPerTask, [&](size_t task) {
        PairShaper shaper(font.get());
        for (size_t i = task * kPairsPerTask; i < std::min((task + 1) * kPairsPerTask, pairs.size()); ++i) {
            const Character left = characters[candidates[i].first];
            const Character right = characters[candidates[i].second];
            pairs[i] = {left.code, right.code, shaper.kerning(left, right) / em};
        }
    });
    std::erase_if(pairs, [](const KerningPair &pair) { return pair.amount == 0; });
    return pairs;
}

} // namespace snug::tool::font
