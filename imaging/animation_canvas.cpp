#include "imaging/animation_canvas.h"

#include "imaging/pixels.h"

namespace snug::tool {
namespace {

Pixel blend_over(Pixel front, Pixel back) {
    if (front.a == 255) return front;
    if (front.a == 0) return back;
    const int front_weight = 255 * front.a;
    const int back_weight = (255 - front.a) * back.a;
    const int total = front_weight + back_weight;
    const auto mix = [&](int a, int b) {
        return uint8_t((a * front_weight + b * back_weight + total / 2) / total);
    };
    return {mix(front.r, back.r), mix(front.g, back.g), mix(front.b, back.b), uint8_t((total + 127) / 255)};
}

} // namespace

const Image &AnimationCanvas::draw(const Image &frame, const FrameControl &control) {
    blit(std::exchange(after_frame_, {}), Turn::kNone, last_.x, last_.y, canvas_);
    last_ = {control.x, control.y, std::min(frame.size().w, canvas_.size().w - control.x),
             std::min(frame.size().h, canvas_.size().h - control.y)};
    if (last_.w <= 0 || last_.h <= 0) return canvas_;
    if (control.disposal == Disposal::kClear) after_frame_ = Image({last_.w, last_.h});
    if (control.disposal == Disposal::kRestore) after_frame_ = cut_out(canvas_, last_);
    for (int32_t y = 0; y < last_.h; ++y) {
        const std::span<const Pixel> from = frame.row(y).first(size_t(last_.w));
        const std::span<Pixel> to = canvas_.row(last_.y + y).subspan(size_t(last_.x));
        for (size_t x = 0; x < from.size(); ++x)
            to[x] = control.blends ? blend_over(from[x], to[x]) : from[x];
    }
    return canvas_;
}

} // namespace snug::tool
