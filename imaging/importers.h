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
};

std::span<const Importer *const> importers();

// Such as "PNG, JPEG or GIF", for the conjunction "or".
std::string importer_titles(std::string_view conjunction);

const std::vector<std::string_view> &image_extensions();
// Of images that cannot be read, and that a user would miss. Raw files are not among them: they usually lie
// beside their JPEG.
std::vector<std::string_view> unread_image_extensions();
bool has_image_extension(std::string_view name);
bool has_unread_image_extension(std::string_view name);

std::unique_ptr<Decoder> open_image(std::unique_ptr<Stream> source, Tags tags);

} // namespace snug::tool
