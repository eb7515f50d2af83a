#include "imaging/tiff/libtiff.h"

#include "imaging/function_finder.h"

namespace snug::tool::tiff {

Functions::Functions(LibraryLoader load, const std::string &file) {
    const FunctionFinder find(load, kLibrary, "4.5", file + ": TIFF");
    find(new_options, "TIFFOpenOptionsAlloc");
    find(free_options, "TIFFOpenOptionsFree");
    find(limit_allocations, "TIFFOpenOptionsSetMaxSingleMemAlloc");
    find(on_error, "TIFFOpenOptionsSetErrorHandlerExtR");
    find(on_warning, "TIFFOpenOptionsSetWarningHandlerExtR");
    find(open, "TIFFClientOpenExt");
    find(close, "TIFFClose");
    find(get, "TIFFGetFieldDefaulted");
    find(set, "TIFFSetField");
    find(read_next_directory, "TIFFReadDirectory");
    find(read_exif_directory, "TIFFReadEXIFDirectory");
    find(has_codec, "TIFFIsCODECConfigured");
    find(is_tiled, "TIFFIsTiled");
    find(strip_count, "TIFFNumberOfStrips");
    find(tile_count, "TIFFNumberOfTiles");
    find(block_offset, "TIFFGetStrileOffset");
    find(block_bytes, "TIFFGetStrileByteCount");
    find(read_strip, "TIFFReadEncodedStrip");
    find(read_tile, "TIFFReadEncodedTile");
    find(can_read_rgba, "TIFFRGBAImageOK");
    find(read_rgba, "TIFFReadRGBAImageOriented");
}

} // namespace snug::tool::tiff
