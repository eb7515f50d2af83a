// Frames as Aseprite's editor shows them: every colour mode is turned into RGBA first, and blended then.
#pragma once

#include "imaging/aseprite/draw_order.h"

namespace snug::tool::aseprite {

class Composer {
  public:
    // It must outlive this, and have a canvas within the limits.
    explicit Composer(const Document &document);

    // The pixels that composing this frame decompresses and blends. It takes none of that time, and throws if
    // the frame would take too much memory.
    uint64_t cost_of(const Frame &frame) const;
    Image compose(const Frame &frame);

  private:
    const Tileset &tileset_of(const Layer &layer) const;
    const std::string &pixels_of(const Tileset &tileset);
    void draw_cel(const Layer &layer, const Cel &cel, const Palette &palette, Image &canvas);

    const Document &document_;
    DrawOrder order_;
    bool shows_background_;
    std::map<const Tileset *, std::string> tile_pixels_;
};

} // namespace snug::tool::aseprite
