// The functions of libheif 1.15 that read a file. They are declared here and found at run time, so a build
// needs none of its headers.
#pragma once

#include "support/library.h"

#include <cstddef>
#include <cstdint>

namespace snug::tool::heif {

constexpr LibraryName kLibrary{"libheif", "libheif", 1, "libheif1"};

struct File;    // heif_context
struct Item;    // heif_image_handle
struct Picture; // heif_image

struct Status {
    int code, subcode;
    const char *message;
};

constexpr int kUnsupportedType = 3, kUnsupportedFeature = 4; // codes
constexpr int kEndOfData = 100, kOverLimit = 1000;           // subcodes

// Only the start of heif_color_profile_nclx, which libheif allocates.
struct Nclx {
    uint8_t version;
    int primaries, transfer, matrix;
    uint8_t is_full_range;
};

enum class Codec : int { kHevc = 1, kAv1 = 4 };
enum class Channel : int { kLuma = 0, kRed = 3, kGreen, kBlue, kAlpha };
constexpr int kRgb = 1, kFullPlanes = 3; // heif_colorspace_RGB, heif_chroma_444
constexpr int kGrey = 2, kOnePlane = 0;  // heif_colorspace_monochrome, heif_chroma_monochrome

struct Functions {
    // Throws an Error that starts with `subject`, such as "a.heic: HEIC", if the library is missing or too
    // old.
    Functions(LibraryLoader load, const std::string &subject);

    File *(*new_file)();
    void (*free_file)(File *);
    void (*set_threads)(File *, int count);
    Status (*read)(File *, const void *bytes, size_t count, const void *options); // which it goes on using
    Status (*primary_item)(File *, Item **);
    void (*free_item)(const Item *);
    int (*width)(const Item *);
    int (*height)(const Item *);
    int (*is_premultiplied)(const Item *);
    int (*list_metadata)(const Item *, const char *type, uint32_t *ids, int most);
    size_t (*metadata_size)(const Item *, uint32_t id);
    Status (*metadata)(const Item *, uint32_t id, void *to);
    size_t (*profile_size)(const Item *);
    Status (*profile)(const Item *, void *to);
    Status (*nclx)(const Item *, Nclx **);
    void (*free_nclx)(Nclx *);
    Status (*decode)(const Item *, Picture **, int colour_space, int chroma, const void *options);
    void (*free_picture)(const Picture *);
    const uint8_t *(*plane)(const Picture *, Channel, int *stride); // null if there is none
    int (*plane_width)(const Picture *, Channel);
    int (*plane_height)(const Picture *, Channel);
    int (*plane_bits)(const Picture *, Channel);
};

// Loads the plugins. Like Library::why_missing, and empty if one of them decodes `codec`.
std::string why_codec_is_missing(const Library &library, Codec codec);

} // namespace snug::tool::heif
