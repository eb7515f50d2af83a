// The types of image that can be read. To add one, define an Importer in a file of its own, and give it a row
// in importers.cpp.
#pragma once

#include "imaging/decoder.h"

#include <vector>

namespace snug::tool {

struct Importer {
    const char *title;           // for messages, such as "PNG"
    std::string_view extensions; // that a search of folders takes, in lower case and between spaces
    // `start` is the first bytes of a source. Names lie, so only the content counts.
    bool (*recognises)(std::string_view start);
    OpenImage open;
    bool is_artwork = false;              // an editor's own file, which is neither a photo nor a page
    const LibraryName *library = nullptr; // that it loads
    // Like Library::why_missing, for a library whose codecs are plugins.
    std::string (*why_codec_is_missing)(const Library &loaded) = nullptr;

    bool is_built_in_image() const { return !is_artwork && !library; }
};

// Only the sources of a sheet may be artwork.
enum class Artwork { kRefused, kTaken };

std::span<const Importer *const> importers();

// Such as "PNG, JPEG or GIF", for the conjunction "or".
std::string importer_titles(std::string_view conjunction, Artwork artwork = Artwork::kRefused);
// The same, without artwork and the types that need a library.
std::string built_in_titles(std::string_view conjunction);

// Such as "SVG needs librsvg, which ...". Empty if it can read files here.
std::string why_unusable(const Importer &importer, LibraryLoader load);

// By its extension, and also of artwork. Null if there is none.
const Importer *importer_for_name(std::string_view name);

// These four count only the built-in images as read.
const std::vector<std::string_view> &image_extensions();
// Of images that cannot be read, and that a user would miss. Raw files are not among them: they usually lie
// beside their JPEG.
std::vector<std::string_view> unread_image_extensions();
bool has_image_extension(std::string_view name);
bool has_unread_image_extension(std::string_view name);

// What an importer recognises a source by.
std::string start_of(Stream &source);

std::unique_ptr<Decoder> open_image(std::unique_ptr<Stream> source, Tags tags,
                                    Artwork artwork = Artwork::kRefused,
                                    LibraryLoader load = load_no_library);

} // namespace snug::tool
