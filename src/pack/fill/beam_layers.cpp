#include "pack/fill/beam_layers.h"

namespace snug::detail {
namespace {

constexpr size_t kMaxLayerBytes = size_t{16} << 20;

} // namespace

size_t BeamLayers::affordable_width(const FillState::Plan &plan, size_t wanted) {
    return std::clamp<size_t>(kMaxLayerBytes / plan.bytes, 1, wanted);
}

BeamLayers::BeamLayers(const FillState::Plan &plan, size_t width, size_t most_steps, Arena &arena)
    : plan_(plan), current_(arena, width, plan.bytes / 8), next_(arena, width, plan.bytes / 8),
      steps_(arena, most_steps), seen_(arena.take<uint64_t>(std::bit_ceil(4 * width), 0)) {}

void BeamLayers::start() {
    FillState root(plan_, current_.blocks.data());
    root.start();
    if (!root.settle(nullptr)) return;
    current_.starts.push(0);
    current_.last_steps.push(kRoot);
}

void BeamLayers::advance() {
    std::swap(current_, next_);
    next_.starts.clear();
    next_.last_steps.clear();
    next_start_ = 0;
}

void BeamLayers::write(Attempt &attempt) const {
    for (const Step *step = end_ ? &*end_ : nullptr; step;
         step = step->previous == kRoot ? nullptr : &steps_[step->previous]) {
        const Placed &placed = step->placed;
        const Shape &shape = plan_.index.shapes[placed.shape];
        attempt.add({plan_.index.demands[shape.demand].kind, placed.x, placed.y, 1, shape.turned, false},
                    shape.size);
    }
}

} // namespace snug::detail
