#include "imaging/svg/rsvg.h"

#include "imaging/function_finder.h"

namespace snug::tool::rsvg {

Functions::Functions(LibraryLoader load, const std::string &file) {
    const FunctionFinder find(load, kLibrary, "2.52", file + ": SVG");
#define FIND_RSVG(name) find(name, #name)
    FIND_RSVG(rsvg_handle_new_from_data);
    FIND_RSVG(rsvg_handle_set_dpi);
    FIND_RSVG(rsvg_handle_get_intrinsic_size_in_pixels);
    FIND_RSVG(rsvg_handle_get_intrinsic_dimensions);
    FIND_RSVG(rsvg_handle_render_document);
    FIND_RSVG(g_object_unref);
    FIND_RSVG(g_error_free);
    FIND_RSVG(cairo_image_surface_create_for_data);
    FIND_RSVG(cairo_surface_flush);
    FIND_RSVG(cairo_surface_destroy);
    FIND_RSVG(cairo_create);
    FIND_RSVG(cairo_status);
    FIND_RSVG(cairo_scale);
    FIND_RSVG(cairo_translate);
    FIND_RSVG(cairo_destroy);
#undef FIND_RSVG
}

} // namespace snug::tool::rsvg
