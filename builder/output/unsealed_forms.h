// Data files that have no seal are known by their form: those of release 0.1, and MapLibre's, which has no
// room for one.
#pragma once

#include "pipelines/pages/atlas_name.h"

#include <array>
#include <functional>

namespace snug::tool {

// Whether this run packs a sprite, or draws a font, that a data file would call so.
using IsSubject = std::function<bool(std::string_view)>;

struct UnsealedForm {
    std::string_view extension;
    bool is_font;
    std::array<std::string_view, 2> phrases;  // that the text holds
    std::string_view before_page, after_page; // around a page's name; both empty if it names none
    std::string_view pages_after{};           // the last of this comes before all those names
    std::string_view before_subject{};        // what precedes a sprite's name, or the font's
    bool is_ours_alone = true;                // no other tool writes these phrases
    bool is_as_written = true;                // else a formatter has been over it

    bool names_page(std::string_view text, std::string_view image_name) const;
    bool names_any(std::string_view text, const IsSubject &is_subject) const;
};

// Null if the text has none. `file` is its path below the atlas's folder, or below NAME.sprites.
const UnsealedForm *find_unsealed_form(std::string_view file, std::string_view text, bool is_font);

} // namespace snug::tool
