// snug_pack_scaled: bisects the scale, first with quick layouts and then with ever better ones.
#include "goals/inner_calls.h"
#include "pack/problem/output.h"

#include <array>
#include <cmath>
#include <utility>

namespace snug::detail {
namespace {

constexpr std::array kBisections{14, 6, 3}; // by effort

class ScaleSearch {
  public:
    ScaleSearch(const Request &request, std::span<Size> scaled, snug_layout &out)
        : request_(request), calls_(request.options), scaled_(scaled), out_(out),
          pages_(std::max(request.options.max_pages, 1)) {}

    Failure run() {
        const double least = scale_sizes(1.0 / SNUG_MAX_SIDE), most = largest_by_area();
        if (!try_scale(most, SNUG_EFFORT_FAST)) bisect(most);
        if (out_.scale == 0 && !has_run_out_)
            try_scale(least, std::min(calls_.top_effort(), SNUG_EFFORT_DEFAULT));
        if (has_run_out_) return kOutOfMemory;
        if (out_.scale == 0) return {SNUG_ERROR_NO_ROOM, "the items do not fit even at one pixel each"};
        out_.proved_optimal = out_.scale == most;
        out_.stopped_early = calls_.was_stopped();
        calls_.set_progress({1, out_.waste, out_.page_count});
        return {};
    }

  private:
    // Returns the largest scale that gives the same sizes.
    double scale_sizes(double scale) {
        double same = SNUG_MAX_SIDE;
        for (size_t i = 0; i < scaled_.size(); ++i) {
            const Size size = request_.sizes[i];
            scaled_[i] = snug_scaled_size(size, scale);
            if (area(size) > 0)
                same = std::min({same, double(scaled_[i].w) / size.w, double(scaled_[i].h) / size.h});
        }
        return same;
    }

    bool has_room_by_area() const {
        const Size box = request_.rules.box_of(request_.rules.limit);
        double needed = 0;
        for (size_t i = 0; i < scaled_.size(); ++i) {
            if (area(scaled_[i]) == 0) continue;
            const Size room = request_.with_gap(scaled_[i]);
            if (!fits(room, box) && !(request_.may_turn(i) && fits(transposed(room), box))) return false;
            needed += double(area(room));
        }
        return needed <= double(area(box)) * pages_;
    }

    double largest_by_area() {
        if (std::ranges::all_of(request_.sizes, [](Size size) { return area(size) == 0; })) return 1;
        double low = 1.0 / SNUG_MAX_SIDE, high = 2.0 * SNUG_MAX_SIDE;
        for (int step = 0; step < 48; ++step) {
            const double middle = std::sqrt(low * high);
            scale_sizes(middle);
            (has_room_by_area() ? low : high) = middle;
        }
        return scale_sizes(low);
    }

    void bisect(double most) {
        for (int effort = SNUG_EFFORT_FAST; effort <= calls_.top_effort(); ++effort) {
            double high = most;
            for (int step = 0, steps = kBisections[size_t(effort)]; step < steps && out_.scale < most;
                 ++step) {
                if (has_run_out_ || (out_.scale > 0 && calls_.should_stop())) return;
                const double middle = (out_.scale + high) / 2, same = scale_sizes(middle);
                // Small items have few sizes, so the middle may bring no new ones.
                const double tried = same > out_.scale ? same : scale_sizes(out_.scale * (1 + 1e-9));
                if (!try_scale(tried, snug_effort(effort), 1.0 / (steps - step))) {
                    if (same <= out_.scale) break;
                    high = middle;
                }
                calls_.set_progress({(effort + double(step) / steps) / (calls_.top_effort() + 1),
                                     out_.scale > 0 ? out_.waste : 1, out_.page_count});
            }
        }
    }

    bool try_scale(double scale, snug_effort effort, double time_share = 1) {
        scale_sizes(scale);
        snug_pack_options options = calls_.options_for(effort, time_share);
        options.max_pages = pages_;
        InnerLayout layout(scaled_, options);
        has_run_out_ |= layout.status == SNUG_ERROR_OUT_OF_MEMORY;
        if (layout.status != SNUG_OK || layout.left_out_count > 0) return false;
        std::swap<snug_layout>(out_, layout);
        out_.scale = scale;
        return true;
    }

    const Request &request_;
    InnerCalls calls_;
    std::span<Size> scaled_;
    snug_layout &out_; // at the largest scale that has fitted
    int32_t pages_;
    bool has_run_out_ = false; // of memory
};

Failure pack_scaled(const Size *sizes, size_t count, const snug_pack_options &options, snug_layout &out) {
    if (const Failure failure = check_call(sizes, count, options)) return failure;
    Request request{{sizes, count}, options};
    if (const Failure failure = read_rules(options, request.rules)) return failure;
    if (!request.rules.fixed_width || !request.rules.fixed_height)
        return {SNUG_ERROR_INVALID_ARGUMENT, "scaling to fit needs the page's width and height"};
    if (options.pin_count > 0 || options.custom_order)
        return {SNUG_ERROR_CONTRADICTION, "scaling to fit allows neither pins nor a custom order"};
    for (size_t i = 0; i < count; ++i)
        if (const Failure failure = check_size(sizes[i], i)) return failure;
    Memory memory(options.allocator);
    Arena arena(memory);
    const std::span<Size> scaled = arena.take<Size>(count);
    return arena.failed() ? kOutOfMemory : ScaleSearch(request, scaled, out).run();
}

} // namespace
} // namespace snug::detail

snug_size snug_scaled_size(snug_size size, double scale) {
    // A scale of 7.0 / 3 must make 3 into 7, though the product may come out a hair above.
    const auto scaled = [scale](int32_t side) {
        const double length = std::ceil(side * scale * (1 - 1e-13));
        return length > 0 ? int32_t(std::min(length, SNUG_MAX_SIDE + 1.0)) : 0;
    };
    return size.w > 0 && size.h > 0 ? snug_size{scaled(size.w), scaled(size.h)} : snug_size{0, 0};
}

snug_status snug_pack_scaled(const snug_size *sizes, size_t count, const snug_pack_options *options,
                             snug_layout *out) {
    return snug::detail::fill_result(out, snug_layout_free, [&](snug_layout &result) {
        return snug::detail::pack_scaled(sizes, count, options ? *options : snug_pack_defaults(), result);
    });
}
