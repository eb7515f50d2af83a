// Animated PNG, which libpng does not read. Each frame's chunks are wrapped as a PNG file of their own, which
// it does. See "APNG frame-based animation" in the PNG specification, third edition.
#pragma once

#include "imaging/animation_canvas.h"
#include "imaging/decoder.h"

#include <vector>

namespace snug::tool {

class AnimatedPng {
  public:
    // libpng must have accepted the file's header. `name` is for errors, and must outlive this.
    AnimatedPng(std::string file, Size size, const std::string &name);
    AnimatedPng(const AnimatedPng &) = delete;
    AnimatedPng &operator=(const AnimatedPng &) = delete;

    // Whether the file announces an animation, but has no frame.
    bool is_still() const { return frames_.empty(); }
    Playback playback() const { return {std::max<size_t>(frames_.size(), 1), plays_}; }
    void decode_frames(OpenImage open_png, const FrameSink &take) const;

  private:
    struct StoredFrame {
        Size size;
        FrameControl control;
        int32_t milliseconds;
        std::vector<std::string_view> data;
    };

    void take_chunk(std::string_view type, std::string_view data);
    void start_frame(std::string_view control);
    std::string as_file(const StoredFrame &frame) const;
    [[noreturn]] void throw_damaged(std::string_view detail) const;

    std::string file_;
    Size size_;
    const std::string &name_;
    std::string_view pixel_format_; // IHDR after the size
    std::string_view palette_, transparency_;
    size_t announced_frames_ = 0;
    int32_t plays_ = 0;
    std::vector<StoredFrame> frames_;
};

} // namespace snug::tool
