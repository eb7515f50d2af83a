// Packing at any angle for C++20:
//
//     const snug::TiltLayout layout = snug::tilt(tiles, {.width = 163, .height = 163});
//     if (!layout) return fail(layout.error_text());
//     for (size_t i = 0; i < tiles.size(); ++i) draw(tiles[i], layout[i].cx, layout[i].cy, layout[i].angle);
//
// <snugpack/tilt.h> describes the options and results. It takes the same ranges as snug::pack.
#pragma once

#include <snugpack/pack.hpp>
#include <snugpack/tilt.h>

namespace snug {

using Pose = snug_pose;

// Owns a result. It is a range of poses, in the order of the items.
class TiltLayout {
  public:
    TiltLayout() = default;
    // Takes over what snug_tilt gave for `count` items.
    TiltLayout(snug_status status, const snug_tilt_layout &layout, size_t count)
        : layout_(layout), count_(status == SNUG_OK ? count : 0), status_(status) {}
    TiltLayout(TiltLayout &&other) noexcept { swap(other); }
    TiltLayout &operator=(TiltLayout &&other) noexcept {
        swap(other);
        return *this;
    }
    TiltLayout(const TiltLayout &) = delete;
    TiltLayout &operator=(const TiltLayout &) = delete;
    ~TiltLayout() { snug_tilt_layout_free(&layout_); }

    explicit operator bool() const { return status_ == SNUG_OK; }
    snug_status status() const { return status_; }
    const char *error_text() const {
        return layout_.error_text ? layout_.error_text : snug_status_text(status_);
    }
    size_t error_item() const { return *this ? SNUG_NO_ITEM : layout_.error_item; }

    size_t size() const { return count_; }
    const Pose &operator[](size_t item) const { return layout_.poses[item]; }
    const Pose *begin() const { return layout_.poses; }
    const Pose *end() const { return layout_.poses + count_; }
    Size page() const { return layout_.page; }

    double waste() const { return layout_.waste; }
    int64_t lower_bound_area() const { return layout_.lower_bound_area; }
    bool proved_optimal() const { return layout_.proved_optimal; }
    bool stopped_early() const { return layout_.stopped_early; }

  private:
    void swap(TiltLayout &other) noexcept {
        std::swap(layout_, other.layout_);
        std::swap(count_, other.count_);
        std::swap(status_, other.status_);
    }

    snug_tilt_layout layout_{};
    size_t count_ = 0;
    snug_status status_ = SNUG_OK;
};

template <class Items, class SizeOf>
requires std::invocable<SizeOf &, decltype(*std::begin(std::declval<const Items &>()))>
[[nodiscard]] TiltLayout tilt(const Items &items, SizeOf size_of, const PackOptions &options = {}) {
    return wrapper::call_with<TiltLayout>(snug_tilt, wrapper::sizes_of(items, size_of), options);
}

template <class Items> [[nodiscard]] TiltLayout tilt(const Items &items, const PackOptions &options = {}) {
    return tilt(items, std::identity{}, options);
}

} // namespace snug
