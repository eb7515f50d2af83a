// GIF and PNG animations store only what changes. Their frames are drawn on a canvas that starts clear: as in
// browsers, a file's background colour is not used.
#pragma once

#include "imaging/image.h"

namespace snug::tool {

// What becomes of a frame's rectangle before the next frame is drawn.
enum class Disposal { kKeep, kClear, kRestore };

struct FrameControl {
    int32_t x = 0, y = 0; // not negative
    bool blends = true;   // over the canvas; else its pixels replace those there
    Disposal disposal = Disposal::kKeep;
};

class AnimationCanvas {
  public:
    explicit AnimationCanvas(Size size) : canvas_(size) {}

    // The frame may reach over the canvas's edge. The result holds until the next call.
    const Image &draw(const Image &frame, const FrameControl &control);

  private:
    Image canvas_;
    Image after_frame_; // what the last frame's rectangle becomes; empty if it stays
    Rect last_{};
};

} // namespace snug::tool
