// One source becomes one or more pictures.
#pragma once

#include "pipelines/sheet/picture.h"
#include "pipelines/sheet/select.h"

namespace snug::tool {

struct ImportNotes {
    bool is_page = false;   // of an atlas; it gives no picture
    std::string misfit{};   // why the grid's last cells are not whole, if that does no harm
    std::string omission{}; // what the file asks for that its pictures lack
};

// A grid's cells that are not empty, named NAME_N by their place; else the image, less any nine-patch marks.
// An animated file gives that for each frame, and those after the first are named NAME#N. A slice that
// is a sprite of its own is named NAME/SLICE.
ImportNotes import_pictures(const SpriteSource &source, const Reader &reader,
                            const std::function<void(const Picture &)> &take);

} // namespace snug::tool
