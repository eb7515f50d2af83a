// An image as a viewer shows it: upright, and in sRGB. These functions throw an Error that names the file and
// the cause.
#pragma once

#include "imaging/image.h"
#include "support/library.h"
#include "support/stream.h"

namespace snug::tool {

struct PhotoFacts {
    Size size;
    std::string date; // see Exif
};

// From the header. Finds a file that is cut short, but not damage among its pixels.
PhotoFacts inspect_photo(std::unique_ptr<Stream> source, LibraryLoader load);
inline Size measure_photo(std::unique_ptr<Stream> source, LibraryLoader load = load_no_library) {
    return inspect_photo(std::move(source), load).size;
}

// The part `crop`, resized. `size` is what `measure_photo` gave. If `may_reduce`, a JPEG that shrinks
// much is first reduced in a quicker way.
Image load_photo(std::unique_ptr<Stream> source, LibraryLoader load, Size size, Rect crop, Size to,
                 bool may_reduce);

} // namespace snug::tool
