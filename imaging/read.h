#pragma once

#include "imaging/importers.h"
#include "support/reader.h"

namespace snug::tool {

// An image of any type that has an importer, as its stored samples: gamma and RGB profiles are not applied,
// as engines do not. All but a PNG is turned upright, and CMYK becomes RGB. Everything throws an Error that
// names the file and the cause.
class ImageFile {
  public:
    explicit ImageFile(std::unique_ptr<Stream> source, Artwork artwork = Artwork::kRefused,
                       LibraryLoader load = load_no_library);

    // As stored, before it is turned upright.
    Size size() const { return decoder_->size(); }
    const ImageTags &tags() const { return tags_; }
    // See text_of_untouched_png.
    bool is_untouched_png() const { return decoder_->is_untouched_png(); }
    Playback playback() { return decoder_->playback(); }
    Annotations annotations() { return decoder_->annotations(); }
    Redraw redraw() { return decoder_->redraw(); }

    // Call one of these, once. The second must follow `playback`.
    Image read_still();
    void read_frames(const std::function<void(Image frame, int32_t milliseconds)> &take);

  private:
    std::unique_ptr<Decoder> decoder_;
    ImageTags tags_;
};

// Empty unless it is a plain file with a readable image.
ImageTags read_tags(const Reader &reader, const std::string &name);

// Whether the file has the pixels that hash_rows or hash_of_lossy_file gave this for. An optimiser may have
// coloured the clear ones.
bool shows_pixels(const Reader &reader, const std::string &name, uint64_t pixel_hash);

} // namespace snug::tool
