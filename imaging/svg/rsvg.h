// The functions of librsvg 2.52, cairo and GLib that draw an SVG. They are declared here and found at run
// time, so a build needs none of their headers.
#pragma once

#include "support/library.h"

#include <cstddef>
#include <cstdint>

namespace snug::tool::rsvg {

constexpr LibraryName kLibrary{"librsvg", "librsvg-2", 2, "librsvg2-2"};

struct Handle;
struct Surface;
struct Cairo;

struct Failure { // GError
    uint32_t domain;
    int code;
    char *message;
};

struct Rectangle {
    double x, y, w, h;
};

enum class Unit : int { kPercent, kPixel, kEm, kEx, kInch, kCentimetre, kMillimetre, kPoint, kPica };

struct Length {
    double value;
    Unit unit;
};

constexpr int kPremultipliedArgb = 0; // CAIRO_FORMAT_ARGB32

struct Functions {
    // Throws an Error that names `file` if the library is missing or too old.
    Functions(LibraryLoader load, const std::string &file);

    Handle *(*rsvg_handle_new_from_data)(const char *bytes, size_t count, Failure **);
    void (*rsvg_handle_set_dpi)(Handle *, double dpi);
    int (*rsvg_handle_get_intrinsic_size_in_pixels)(Handle *, double *w, double *h);
    void (*rsvg_handle_get_intrinsic_dimensions)(Handle *, int *has_w, Length *w, int *has_h, Length *h,
                                                 int *has_view_box, Rectangle *view_box);
    int (*rsvg_handle_render_document)(Handle *, Cairo *, const Rectangle *viewport, Failure **);
    void (*g_object_unref)(Handle *);
    void (*g_error_free)(Failure *);
    Surface *(*cairo_image_surface_create_for_data)(void *pixels, int format, int w, int h, int stride);
    void (*cairo_surface_flush)(Surface *);
    void (*cairo_surface_destroy)(Surface *);
    Cairo *(*cairo_create)(Surface *);
    int (*cairo_status)(Cairo *);
    void (*cairo_scale)(Cairo *, double x, double y);
    void (*cairo_translate)(Cairo *, double x, double y);
    void (*cairo_destroy)(Cairo *);
};

} // namespace snug::tool::rsvg
