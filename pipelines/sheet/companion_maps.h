#pragma once

#include "pipelines/sheet/select.h"
#include "support/reader.h"

namespace snug::tool {

// The pixels of one source's companions.
class CompanionMaps {
  public:
    // Throws unless each is still or has the source's number of frames.
    CompanionMaps(const SpriteSource &source, const Reader &reader, size_t frame_count);

    // The same part of each, for a frame of this size. A nine-patch's companion may lack the frame of marks.
    std::vector<Image> cut(size_t frame, Size canvas, Rect part, bool has_marks) const;

  private:
    const SpriteSource &source_;
    std::vector<std::vector<Image>> frames_; // of each; none if it is missing
};

} // namespace snug::tool
