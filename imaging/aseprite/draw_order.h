#pragma once

#include "imaging/aseprite/document.h"

namespace snug::tool::aseprite {

struct DrawStep {
    enum class Kind { kCel, kOpenGroup, kCloseGroup };

    Kind kind;
    const Layer *layer;
    const Cel *cel = nullptr;
};

// From the back to the front: the background, and then the others by their layers' numbers plus their
// z-indexes. Groups appear only if the document isolates them; a z-index then moves a cel within its group.
class DrawOrder {
  public:
    // It must outlive this.
    explicit DrawOrder(const Document &document);

    std::vector<DrawStep> steps_of(const Frame &frame) const;

  private:
    const Document &document_;
    std::vector<int32_t> places_; // of each layer, among those that a z-index counts
};

} // namespace snug::tool::aseprite
