// Tags become clips, and slices are cut to the canvas.
#pragma once

#include "imaging/annotations.h"
#include "imaging/aseprite/fields.h"

namespace snug::tool::aseprite {

class AnnotationReader {
  public:
    AnnotationReader(Size canvas, size_t frame_count) : canvas_(canvas), frame_count_(frame_count) {}

    void read_tags(Fields chunk);
    // Leaves `chunk` after the slice, since an old kind of chunk holds several.
    void read_slice(Fields &chunk);

    Annotations take() { return std::move(result_); }

  private:
    Size canvas_;
    size_t frame_count_;
    uint64_t clip_frames_ = 0, slice_keys_ = 0;
    Annotations result_;
};

} // namespace snug::tool::aseprite
