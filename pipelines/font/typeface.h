// One face of a font file, open in both FreeType, which draws, and HarfBuzz, which maps and kerns.
#pragma once

#include "pipelines/font/handles.h"
#include "support/stream.h"

#include <vector>

namespace snug::tool::font {

struct FaceChoice {
    std::string face;                 // in a collection: its number or its name. Empty: the first
    std::vector<hb_variation_t> axes; // of a variable font
};

// Lengths are in ems, and y runs up from the baseline.
struct FaceInfo {
    std::string family;
    bool bold, italic;
    double line_height, ascender, descender;
    double underline_y, underline_thickness;
};

// For one thread at a time.
struct Rasteriser {
    Owned<FT_LibraryRec_> library;
    Owned<FT_FaceRec_> face;
};

class Typeface {
  public:
    Typeface(Stream &source, const FaceChoice &choice);
    Typeface(const Typeface &) = delete;
    Typeface &operator=(const Typeface &) = delete;

    const std::string &name() const { return name_; }
    const FaceInfo &info() const { return info_; }
    // Of all faces in the file.
    const std::vector<std::string> &face_names() const { return face_names_; }

    // It measures in the font's own units.
    hb_font_t *harfbuzz() const { return harfbuzz_.get(); }
    // In ems, without hinting.
    double advance_of(uint32_t glyph) const;
    Rasteriser new_rasteriser(int32_t px) const;

  private:
    Rasteriser open_face(size_t index) const;
    void list_faces();
    void choose_face(const std::string &wanted);
    void unwrap_web_font();
    void set_axes(const std::vector<hb_variation_t> &axes);

    std::string name_;
    std::string bytes_;
    std::vector<std::string> face_names_;
    size_t index_ = 0;
    std::vector<FT_Fixed> coordinates_; // one per axis, or none for the defaults
    Owned<hb_font_t> harfbuzz_;
    FaceInfo info_{};
};

} // namespace snug::tool::font
