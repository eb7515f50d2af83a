// The functions of libtiff 4.5 that read a file. They are declared here and found at run time, so a build
// needs none of its headers.
#pragma once

#include "support/library.h"

#include <cstdarg>
#include <cstddef>
#include <cstdint>

namespace snug::tool::tiff {

constexpr LibraryName kLibrary{"libtiff", "libtiff", 6, "libtiff6"};

struct File;
struct OpenOptions;

enum Tag : uint32_t {
    kSubfileType = 254,
    kWidth = 256,
    kHeight = 257,
    kBitsPerSample = 258,
    kCompression = 259,
    kPhotometric = 262,
    kOrientation = 274,
    kSamplesPerPixel = 277,
    kRowsPerStrip = 278,
    kPlanarConfig = 284,
    kDateTime = 306,
    kWhitePoint = 318,
    kColourMap = 320,
    kTileWidth = 322,
    kTileHeight = 323,
    kInkSet = 332,
    kExtraSamples = 338,
    kSampleFormat = 339,
    kExifDirectory = 34665,
    kIccProfile = 34675,
    kDateTimeOriginal = 36867,
    kJpegColourMode = 65538, // libtiff's own, and in no file
};

using Transfer = ptrdiff_t (*)(void *user, void *bytes, ptrdiff_t count);
// Returns 1 to keep libtiff from printing the message.
using Complaint = int (*)(File *, void *user, const char *module, const char *format, va_list);

struct Functions {
    // Throws an Error that names `file` if the library is missing or too old.
    Functions(LibraryLoader load, const std::string &file);

    OpenOptions *(*new_options)();
    void (*free_options)(OpenOptions *);
    void (*limit_allocations)(OpenOptions *, ptrdiff_t bytes);
    void (*on_error)(OpenOptions *, Complaint, void *user);
    void (*on_warning)(OpenOptions *, Complaint, void *user);
    File *(*open)(const char *name, const char *mode, void *user, Transfer read, Transfer write,
                  uint64_t (*seek)(void *user, uint64_t offset, int whence), int (*close)(void *user),
                  uint64_t (*size)(void *user), int (*map)(void *, void **, uint64_t *),
                  void (*unmap)(void *, void *, uint64_t), OpenOptions *);
    void (*close)(File *);
    // Gives TIFF's default for a tag that the file lacks, or returns 0 if there is none.
    int (*get)(File *, uint32_t tag, ...);
    int (*set)(File *, uint32_t tag, ...);
    int (*read_next_directory)(File *);
    int (*read_exif_directory)(File *, uint64_t offset);
    int (*has_codec)(uint16_t compression);
    int (*is_tiled)(File *);
    // A block is a strip or a tile.
    uint32_t (*strip_count)(File *);
    uint32_t (*tile_count)(File *);
    uint64_t (*block_offset)(File *, uint32_t block);
    uint64_t (*block_bytes)(File *, uint32_t block);
    ptrdiff_t (*read_strip)(File *, uint32_t block, void *to, ptrdiff_t most);
    ptrdiff_t (*read_tile)(File *, uint32_t block, void *to, ptrdiff_t most);
    int (*can_read_rgba)(File *, char *why_not); // of 1024 bytes
    int (*read_rgba)(File *, uint32_t w, uint32_t h, void *abgr, int orientation, int stops_on_error);
};

} // namespace snug::tool::tiff
