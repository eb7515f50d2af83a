#pragma once

#include "image/image.h"
#include "support/files.h"

namespace snug::tool {

// .png, .jpg, .jpeg, .webp or .gif, in any letter case.
bool has_image_ending(std::string_view name);
// Of an image that cannot be read, and that a user would miss. Raw files are not among them: they usually lie
// beside their JPEG.
bool has_unread_image_ending(std::string_view name);

// A PNG, JPEG, WebP or GIF (its first frame), whatever its name says, as its stored samples: gamma and RGB
// profiles are not applied, as engines do not. A JPEG or WebP is turned upright, and CMYK becomes RGB.
// Throws an Error that names the file and the cause.
Image read_image(const fs::path &path);

} // namespace snug::tool
