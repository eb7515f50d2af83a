// A collage's files: collage-0.jpg, collage-1.jpg and so on, and collage.pdf. Each carries a mark, since a
// name alone does not tell a page from a user's photo.
#pragma once

#include "pipelines/collage/settings.h"
#include "support/reader.h"

namespace snug::tool {

std::string collage_page_name(const std::string &folder, size_t number, CollageFormat format);
bool has_collage_page_name(std::string_view file_name);

std::string encode_collage_page(const Image &image, const CollageSettings &settings);

std::string collage_pdf_name(const std::string &folder);
// `jpeg_of` gives the file of a page, by its number.
std::string encode_collage_pdf(size_t page_count, const std::function<std::string(size_t)> &jpeg_of,
                               const CollageSettings &settings);

// Whether a collage, in any folder, has written it, even if it was renamed or edited since.
bool is_collage_page(const Reader &reader, const std::string &name);
bool is_collage_pdf(const Reader &reader, const std::string &name);
// Only such a page or PDF may be replaced or removed.
bool is_untouched_collage_file(const Reader &reader, const std::string &name);

// Whether it is a collage's page for several monitors.
bool is_spanned_page(const Reader &reader, const std::string &name);

} // namespace snug::tool
