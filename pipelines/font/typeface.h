// One face of a font file, open in both FreeType, which draws, and HarfBuzz, which maps and kerns.
#pragma once

#include "pipelines/font/handles.h"
#include "support/stream.h"

#include <optional>
#include <vector>

namespace snug::tool::font {

struct FaceChoice {
    std::string face;                 // its number or name, or a variable font's style. Empty: the first
    std::vector<hb_variation_t> axes; // of a variable font
    bool takes_nearest_axes = false;  // else it is an error if the font lacks one, or its value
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
    // By its number or its name.
    std::optional<size_t> find_face(const std::string &wanted) const;
    // For a message: a line for each.
    std::string list_of_faces() const;
    // With the style and the axes that were set, such as "Inter Italic wght700".
    const std::string &full_name() const { return full_name_; }

    // Those that were set, by their tags or by a style.
    const std::vector<hb_variation_t> &axes() const { return axes_; }

    // If not, it has bitmaps in colour.
    bool has_outlines() const { return has_outlines_; }
    // Of the COLR table; nothing if there is none.
    std::optional<int> colour_layers_version() const;
    bool has_colour_bitmaps() const;

    // It measures in the font's own units.
    hb_font_t *harfbuzz() const { return harfbuzz_.get(); }
    // In ems, without hinting.
    double advance_of(uint32_t glyph) const;
    // With `takes_bitmaps`, it has the size of the font's bitmaps that suit `px` best.
    Rasteriser new_rasteriser(int32_t px, bool takes_bitmaps = false) const;

  private:
    Rasteriser open_face(size_t index) const;
    void list_faces();
    std::vector<hb_variation_t> axes_of_style(const std::string &wanted);
    void unwrap_web_font();
    void set_axes(bool takes_nearest);

    std::string name_;
    std::string bytes_;
    std::vector<std::string> face_names_;
    size_t index_ = 0;
    std::vector<hb_variation_t> axes_;
    std::vector<FT_Fixed> coordinates_; // one per axis, or none for the defaults
    Owned<hb_font_t> harfbuzz_;
    FaceInfo info_{};
    std::string full_name_;
    bool has_outlines_ = true;
};

} // namespace snug::tool::font
