// A PDF 1.4 file whose pages are one JPEG each, stored as it is (ISO 32000-1, sections 7.5 and 8.9). It holds
// no date, so equal pages give equal bytes.
#pragma once

#include "pipelines/collage/paper.h"

namespace snug::tool {

// `jpeg_of` gives each page in turn, in colour and of the size `pixels`. `comment` is one line.
std::string encode_pdf(size_t page_count, const std::function<std::string(size_t)> &jpeg_of, Size pixels,
                       Paper paper, std::string_view comment);

// What `encode_pdf` was given, or nothing for a file that opens in another way.
std::string_view first_pdf_comment(std::string_view file);

} // namespace snug::tool
