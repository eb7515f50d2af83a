// EXIF's eight ways to store a picture.
#pragma once

#include "imaging/exif.h"
#include "imaging/image.h"

namespace snug::tool {

// The stored picture is the upright one, first mirrored and then transposed.
struct Orientation {
    bool mirrors_x = false;
    bool mirrors_y = false;
    bool transposes = false;

    static Orientation from_exif(const Exif &exif);

    // From stored to upright, or back.
    Size turned(Size size) const { return transposes ? Size{size.h, size.w} : size; }
    // Where a part of an upright picture of size `upright` is stored.
    Rect stored_part(Rect part, Size upright) const;
    Image upright(Image stored) const;
};

} // namespace snug::tool
