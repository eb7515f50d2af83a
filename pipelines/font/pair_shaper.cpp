#include "pipelines/font/pair_shaper.h"

#include <array>

namespace snug::tool::font {
namespace {

constexpr hb_codepoint_t kFirstStandIn = 0xf0000; // a private plane, as large as a font can be

// Digits, punctuation and accents take the script of their neighbour.
std::optional<hb_script_t> own_script(char32_t code) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN)
        return std::nullopt;
    return script;
}

bool is_right_to_left(hb_script_t script) {
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
}

hb_blob_t *table_unless_it_substitutes(hb_face_t * /*face*/, hb_tag_t tag, void *whole) {
    for (const hb_tag_t hidden :
         {HB_TAG('G', 'S', 'U', 'B'), HB_TAG('m', 'o', 'r', 'x'), HB_TAG('m', 'o', 'r', 't')})
        if (tag == hidden) return hb_blob_get_empty();
    return hb_face_reference_table(static_cast<hb_face_t *>(whole), tag);
}

hb_bool_t glyph_of_stand_in(hb_font_t * /*font*/, void * /*font_data*/, hb_codepoint_t code,
                            hb_codepoint_t *glyph, void * /*user*/) {
    if (code < kFirstStandIn) return 0;
    *glyph = code - kFirstStandIn;
    return 1;
}

} // namespace

bool reads_right_to_left(char32_t code) {
    return is_right_to_left(own_script(code).value_or(HB_SCRIPT_COMMON));
}

// It keeps HarfBuzz's default advance for all glyphs, since the advances cancel out.
Owned<hb_font_t> make_positioning_font(hb_font_t *whole) {
    const Owned<hb_face_t> face(
        hb_face_create_for_tables(table_unless_it_substitutes, hb_font_get_face(whole), nullptr));
    Owned<hb_font_t> font(hb_font_create(face.get()));
    const Owned<hb_font_funcs_t> functions(hb_font_funcs_create());
    hb_font_funcs_set_nominal_glyph_func(functions.get(), glyph_of_stand_in, nullptr, nullptr);
    hb_font_set_funcs(font.get(), functions.get(), nullptr, nullptr);
    unsigned axis_count = 0;
    const int *coordinates = hb_font_get_var_coords_normalized(whole, &axis_count);
    hb_font_set_var_coords_normalized(font.get(), coordinates, axis_count);
    hb_font_make_immutable(font.get());
    return font;
}

PairShaper::PairShaper(hb_font_t *positioning_font) : font_(positioning_font), buffer_(hb_buffer_create()) {}

int32_t PairShaper::kerning(Character left, Character right) {
    const bool is_reversed = reads_right_to_left(left.code) || reads_right_to_left(right.code);
    const auto [first, second] = is_reversed ? std::pair(right, left) : std::pair(left, right);
    const hb_script_t second_script = own_script(second.code).value_or(HB_SCRIPT_COMMON);
    const hb_script_t script = own_script(first.code).value_or(second_script);
    // Letters of opposite directions are never shaped together.
    if (second_script != HB_SCRIPT_COMMON && is_right_to_left(second_script) != is_right_to_left(script))
        return 0;
    return width(std::array{first.glyph, second.glyph}, script) - width_alone(first.glyph, script) -
           width_alone(second.glyph, script);
}

int32_t PairShaper::width(std::span<const uint32_t> glyphs, hb_script_t script) {
    const auto off = [](hb_tag_t tag) {
        return hb_feature_t{tag, 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
    };
    // Attaching one glyph to another is not kerning.
    const std::array features{off(HB_TAG('c', 'u', 'r', 's')), off(HB_TAG('m', 'a', 'r', 'k')),
                              off(HB_TAG('m', 'k', 'm', 'k'))};
    hb_buffer_t *buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    hb_buffer_set_script(buffer, script);
    hb_buffer_set_direction(buffer, is_right_to_left(script) ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    for (unsigned i = 0; i < glyphs.size(); ++i) hb_buffer_add(buffer, kFirstStandIn + glyphs[i], i);
    hb_shape(font_, buffer, features.data(), unsigned(features.size()));

    unsigned count = 0;
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, &count);
    int32_t sum = 0;
    for (const hb_glyph_position_t &position : std::span(positions, count)) sum += position.x_advance;
    return sum;
}

int32_t PairShaper::width_alone(uint32_t glyph, hb_script_t script) {
    const auto [entry, is_new] = widths_alone_.try_emplace(uint64_t{hb_tag_t(script)} << 32 | glyph, 0);
    if (is_new) entry->second = width(std::array{glyph}, script);
    return entry->second;
}

} // namespace snug::tool::font
