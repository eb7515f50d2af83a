#pragma once

#include "image/decoder.h"

namespace snug::tool {

// .png, .jpg, .jpeg, .webp or .gif, in any letter case.
bool has_image_ending(std::string_view name);
// Of an image that cannot be read, and that a user would miss. Raw files are not among them: they usually lie
// beside their JPEG.
bool has_unread_image_ending(std::string_view name);

// A PNG, JPEG, WebP or GIF, whatever its name says, as its stored samples: gamma and RGB profiles are not
// applied, as engines do not. A JPEG or WebP is turned upright, and CMYK becomes RGB. Everything throws an
// Error that names the file and the cause.
class ImageFile {
  public:
    explicit ImageFile(fs::path path);
    ImageFile(const ImageFile &) = delete;
    ImageFile &operator=(const ImageFile &) = delete;

    const ImageTags &tags() const { return tags_; }
    Playback playback() { return decoder_->playback(); }

    // Call one of these, once. The second must follow `playback`.
    Image read_still();
    void read_frames(const std::function<void(Image frame, int32_t milliseconds)> &take);

  private:
    fs::path path_;
    std::unique_ptr<Decoder> decoder_;
    ImageTags tags_;
};

Image read_image(const fs::path &path);
// Empty unless it is a plain file with a readable image.
ImageTags read_tags(const fs::path &path);

// Whether the file has the pixels that hash_rows gave this for. An optimiser may have coloured the clear
// ones.
bool shows_pixels(const fs::path &path, uint64_t pixel_hash);

} // namespace snug::tool
