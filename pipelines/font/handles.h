// Owners of FreeType's and HarfBuzz's objects.
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include <memory>

namespace snug::tool::font {

struct Release {
    void operator()(FT_Library library) const { FT_Done_FreeType(library); }
    void operator()(FT_Face face) const { FT_Done_Face(face); }
    void operator()(hb_blob_t *blob) const { hb_blob_destroy(blob); }
    void operator()(hb_buffer_t *buffer) const { hb_buffer_destroy(buffer); }
    void operator()(hb_face_t *face) const { hb_face_destroy(face); }
    void operator()(hb_font_t *font) const { hb_font_destroy(font); }
    void operator()(hb_font_funcs_t *functions) const { hb_font_funcs_destroy(functions); }
    void operator()(hb_set_t *set) const { hb_set_destroy(set); }
};

template <class T> using Owned = std::unique_ptr<T, Release>;

} // namespace snug::tool::font
