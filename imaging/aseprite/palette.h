#pragma once

#include "imaging/aseprite/document.h"
#include "imaging/aseprite/fields.h"

namespace snug::tool::aseprite {

// Each palette chunk changes some entries of the palette before it. Those past its size are clear.
class PaletteReader {
  public:
    explicit PaletteReader(size_t size) { resize(size); }

    void read(Fields chunk);
    // Its channels have 6 or 8 bits. It is ignored once there has been one of the new kind.
    void read_old(Fields chunk, int bits);

    // Frames share it until it changes.
    std::shared_ptr<const Palette> current();

  private:
    void resize(size_t size);
    void set(size_t index, Pixel colour);

    Palette colours_{};
    size_t size_ = 0;
    bool has_new_kind_ = false;
    std::shared_ptr<const Palette> shared_;
};

} // namespace snug::tool::aseprite
