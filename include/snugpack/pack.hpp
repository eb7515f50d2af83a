// Offline packing for C++20:
//
//     const snug::Layout layout = snug::pack(sprites, {.rotate = true});
//     if (!layout) return fail(layout.error_text());
//     for (size_t i = 0; i < sprites.size(); ++i) draw(sprites[i], layout[i].x, layout[i].y);
//
// <snugpack/snugpack.h> describes each option and result. Failures are values; nothing here throws, except
// for std::bad_alloc and whatever the caller's own functions throw.
#pragma once

#include <snugpack/require_cpp20.hpp>
#ifdef SNUG_HAS_CPP20

#include <snugpack/snugpack.h>

#include <algorithm>
#include <concepts>
#include <exception>
#include <functional>
#include <iterator>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace snug {

using Size = snug_size;
using Rect = snug_rect;
using Placement = snug_placement;
using Pin = snug_pin;
using Progress = snug_progress;
using Stock = snug_stock;

enum class Effort { kFast, kDefault, kBest, kOptimal };
enum class Algorithm { kAuto, kGuillotine, kSkyline, kMaxRects };
enum class Order { kArea, kHeight, kWidth, kLongSide, kPerimeter, kInput };

// New fields are only ever added at the end, so designated initialisers keep compiling.
struct PackOptions {
    Effort effort = Effort::kDefault;
    bool rotate = false;
    int32_t max_width = SNUG_MAX_SIDE;
    int32_t max_height = SNUG_MAX_SIDE;
    int32_t width = 0;
    int32_t height = 0;
    int32_t max_pages = 0;
    int32_t gap = 0;
    int32_t border = 0;
    int32_t multiple = 1;
    bool power_of_two = false;
    bool square = false;
    double max_aspect = 2;
    std::vector<bool> rotatable{};  // empty, or one per item
    std::vector<uint32_t> groups{}; // likewise
    std::vector<Pin> pins{};
    Algorithm algorithm = Algorithm::kAuto;
    Order order = Order::kArea;
    std::vector<size_t> custom_order{}; // empty, or one per item
    int32_t threads = 1;
    uint64_t seed = 0;
    double time_limit = 0;
    std::function<bool(const Progress &)> progress{};
    snug_allocator allocator{};
    snug_simd simd = SNUG_SIMD_AUTO;
};

namespace wrapper {

// Owns what a C call filled in.
template <class Plain, void (*Release)(Plain *)> class Result {
  public:
    using PlainResult = Plain;

    Result() = default;
    // Takes over what the call gave for `count` items.
    Result(snug_status status, const Plain &plain, size_t count)
        : plain_(plain), count_(status == SNUG_OK ? count : 0), status_(status) {}
    Result(Result &&other) noexcept { swap(other); }
    Result &operator=(Result &&other) noexcept {
        swap(other);
        return *this;
    }
    Result(const Result &) = delete;
    Result &operator=(const Result &) = delete;
    ~Result() { Release(&plain_); }

    explicit operator bool() const { return status_ == SNUG_OK; }
    snug_status status() const { return status_; }
    const char *error_text() const {
        return plain_.error_text ? plain_.error_text : snug_status_text(status_);
    }
    size_t error_item() const { return *this ? SNUG_NO_ITEM : plain_.error_item; }
    size_t size() const { return count_; }

  protected:
    const Plain &plain() const { return plain_; }

  private:
    void swap(Result &other) noexcept {
        std::swap(plain_, other.plain_);
        std::swap(count_, other.count_);
        std::swap(status_, other.status_);
    }

    Plain plain_{};
    size_t count_ = 0;
    snug_status status_ = SNUG_OK;
};

} // namespace wrapper

// A range of placements, in the order of the items.
class Layout : public wrapper::Result<snug_layout, snug_layout_free> {
  public:
    using Result::Result;

    const Placement &operator[](size_t item) const { return plain().placements[item]; }
    const Placement *begin() const { return plain().placements; }
    const Placement *end() const { return plain().placements + size(); }
    std::span<const Size> pages() const { return {plain().pages, plain().page_count}; }

    size_t left_out_count() const { return plain().left_out_count; }
    double waste() const { return plain().waste; }
    double cost() const { return plain().cost; }
    double scale() const { return plain().scale; }
    size_t lower_bound_pages() const { return plain().lower_bound_pages; }
    int64_t lower_bound_area() const { return plain().lower_bound_area; }
    bool proved_optimal() const { return plain().proved_optimal; }
    bool stopped_early() const { return plain().stopped_early; }
};

namespace wrapper {

// A side that an int32_t cannot hold must be refused, not wrapped around.
template <std::integral T> int32_t to_side(T side) {
    if (std::cmp_less(+side, 0)) return -1;
    return std::cmp_greater(+side, SNUG_MAX_SIDE) ? SNUG_MAX_SIDE + 1 : static_cast<int32_t>(side);
}

template <class T> Size size_of(const T &item) {
    if constexpr (requires { to_side(item.w), to_side(item.h); }) {
        return {to_side(item.w), to_side(item.h)};
    } else if constexpr (requires { to_side(item.width), to_side(item.height); }) {
        return {to_side(item.width), to_side(item.height)};
    } else if constexpr (requires { to_side(item.width()), to_side(item.height()); }) {
        return {to_side(item.width()), to_side(item.height())};
    } else {
        const auto &[w, h] =
            item; // if this does not compile, give snug::pack a function that returns the size
        return {to_side(w), to_side(h)};
    }
}

// An exception must not pass through the library, so it cancels the search and is thrown again afterwards.
struct ProgressCall {
    const std::function<bool(const Progress &)> &function;
    std::exception_ptr thrown{};

    static bool enter(const Progress *progress, void *user) noexcept {
        auto &call = *static_cast<ProgressCall *>(user);
#if defined(__cpp_exceptions)
        try {
            return call.function(*progress);
        } catch (...) {
            call.thrown = std::current_exception();
            return false;
        }
#else
        return call.function(*progress);
#endif
    }
};

// All but the lists and the callback.
inline snug_pack_options plain_options(const PackOptions &from) {
    snug_pack_options to = snug_pack_defaults();
    to.effort = static_cast<snug_effort>(from.effort);
    to.rotate = from.rotate;
    to.max_width = from.max_width;
    to.max_height = from.max_height;
    to.width = from.width;
    to.height = from.height;
    to.max_pages = from.max_pages;
    to.gap = from.gap;
    to.border = from.border;
    to.multiple = from.multiple;
    to.power_of_two = from.power_of_two;
    to.square = from.square;
    to.max_aspect = from.max_aspect;
    to.algorithm = static_cast<snug_algorithm>(from.algorithm);
    to.order = static_cast<snug_order>(from.order);
    to.threads = from.threads;
    to.seed = from.seed;
    to.time_limit = from.time_limit;
    to.allocator = from.allocator;
    to.simd = from.simd;
    return to;
}

template <class Items, class SizeOf> std::vector<Size> sizes_of(const Items &items, SizeOf &function) {
    std::vector<Size> sizes;
    if constexpr (requires { std::size(items); }) sizes.reserve(std::size(items));
    for (const auto &item : items) sizes.push_back(wrapper::size_of(std::invoke(function, item)));
    return sizes;
}

// Calls snug_pack, or a function like it.
template <class Result, class Function>
Result call_with(Function function, std::span<const Size> sizes, const PackOptions &options) {
    typename Result::PlainResult layout{};
    for (const size_t length :
         {options.rotatable.size(), options.groups.size(), options.custom_order.size()}) {
        if (length == 0 || length == sizes.size()) continue;
        layout.error_item = SNUG_NO_ITEM;
        layout.error_text = "rotatable, groups and custom_order must be empty or have one entry per item";
        return {SNUG_ERROR_INVALID_ARGUMENT, layout, 0};
    }
    const std::unique_ptr<bool[]> rotatable(options.rotatable.empty() ? nullptr : new bool[sizes.size()]);
    std::copy(options.rotatable.begin(), options.rotatable.end(), rotatable.get());
    ProgressCall call{options.progress};

    snug_pack_options plain = plain_options(options);
    plain.rotatable = rotatable.get();
    plain.groups = options.groups.empty() ? nullptr : options.groups.data();
    plain.pins = options.pins.data();
    plain.pin_count = options.pins.size();
    plain.custom_order = options.custom_order.empty() ? nullptr : options.custom_order.data();
    plain.progress = options.progress ? ProgressCall::enter : nullptr;
    plain.progress_user = &call;
    const snug_status status = function(sizes.data(), sizes.size(), &plain, &layout);
    Result result(status, layout, sizes.size());
    if (call.thrown) std::rethrow_exception(call.thrown);
    return result;
}

inline Layout pack_sizes(std::span<const Size> sizes, const PackOptions &options) {
    return call_with<Layout>(snug_pack, sizes, options);
}

} // namespace wrapper

// Packs any range, given a function or a member pointer that yields an item's size in a form listed below.
template <class Items, class SizeOf>
requires std::invocable<SizeOf &, decltype(*std::begin(std::declval<const Items &>()))>
[[nodiscard]] Layout pack(const Items &items, SizeOf size_of, const PackOptions &options = {}) {
    return wrapper::pack_sizes(wrapper::sizes_of(items, size_of), options);
}

// Packs a range of objects with integer w and h, width and height, or width() and height(); or of pairs.
template <class Items> [[nodiscard]] Layout pack(const Items &items, const PackOptions &options = {}) {
    if constexpr (std::is_convertible_v<const Items &, std::span<const Size>>) {
        return wrapper::pack_sizes(items, options);
    } else {
        return pack(items, std::identity{}, options);
    }
}

// On pages from a stock, for the least cost():
//
//     const std::vector<snug::Stock> boards{{{2440, 1220}, 0, 40.0}, {{1200, 600}, 3, 0.0}};
//     const snug::Layout layout = snug::pack_stock(parts, boards, {.gap = 3});
template <class Items>
[[nodiscard]] Layout pack_stock(const Items &items, std::span<const Stock> stock,
                                const PackOptions &options = {}) {
    const auto call = [stock](const Size *sizes, size_t count, const snug_pack_options *plain,
                              snug_layout *out) {
        return snug_pack_stock(sizes, count, stock.data(), stock.size(), plain, out);
    };
    std::identity same;
    return wrapper::call_with<Layout>(call, wrapper::sizes_of(items, same), options);
}

// At the largest scale() at which all items fit a page of options.width by options.height.
template <class Items> [[nodiscard]] Layout pack_scaled(const Items &items, const PackOptions &options) {
    std::identity same;
    return wrapper::call_with<Layout>(snug_pack_scaled, wrapper::sizes_of(items, same), options);
}

inline Size scaled_size(Size size, double scale) { return snug_scaled_size(size, scale); }

} // namespace snug

#endif
