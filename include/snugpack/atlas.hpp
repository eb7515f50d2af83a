// The dynamic atlas for C++20. <snugpack/snugpack.h> states each call's contract.
//
//     snug::Atlas atlas(1024, 1024, {.padding = 1});
//     if (const auto item = atlas.add(w, h)) upload(item->rect);
#pragma once

#include <snugpack/require_cpp20.hpp>
#ifdef SNUG_HAS_CPP20

#include <snugpack/pack.hpp>

#include <memory>
#include <optional>

namespace snug {

using Handle = snug_handle;
using AtlasItem = snug_atlas_item;
using AtlasStats = snug_atlas_stats;
using Move = snug_move;

struct AtlasOptions {
    int32_t padding = 0;
    int32_t alignment = 1;
    bool rotate = false;
    int32_t layers = 1;
    snug_allocator allocator{};
    bool tight = false;
};

struct RepackOptions {
    Effort effort = Effort::kFast;
    int32_t max_width = 0;
    int32_t max_height = 0;
    int32_t max_layers = 0;
    Size room_for{};
};

// A view of the atlas's pending plan, until that is committed, dropped or replaced.
struct Plan {
    snug_status status = SNUG_OK;
    std::span<const Move> moves{};
    int32_t width = 0, height = 0, layers = 0; // after the commit
    bool in_place = false;

    explicit operator bool() const { return status == SNUG_OK; }
};

class Atlas {
  public:
    // Converts to false if an argument is out of range or memory ran out. Nothing else may be called then.
    Atlas(int32_t w, int32_t h, const AtlasOptions &options = {}) {
        snug_atlas_options plain = snug_atlas_defaults();
        plain.padding = options.padding;
        plain.alignment = options.alignment;
        plain.rotate = options.rotate;
        plain.layers = options.layers;
        plain.allocator = options.allocator;
        plain.tight = options.tight;
        atlas_.reset(snug_atlas_create(w, h, &plain));
    }
    explicit operator bool() const { return atlas_ != nullptr; }
    snug_atlas *c_atlas() const { return atlas_.get(); }

    [[nodiscard]] std::optional<AtlasItem> add(int32_t w, int32_t h) {
        return get(snug_atlas_add(c_atlas(), w, h, nullptr));
    }
    bool remove(Handle handle) { return snug_atlas_remove(c_atlas(), handle); }
    void reset(int32_t w, int32_t h) { snug_atlas_reset(c_atlas(), w, h); }
    snug_status reserve(size_t item_count) { return snug_atlas_reserve(c_atlas(), item_count); }
    snug_status grow(int32_t w, int32_t h) { return grow(w, h, stats().layers); }
    snug_status grow(int32_t w, int32_t h, int32_t layers) {
        return snug_atlas_grow(c_atlas(), w, h, layers);
    }

    std::optional<AtlasItem> get(Handle handle) const {
        AtlasItem item{};
        return snug_atlas_get(c_atlas(), handle, &item) ? std::optional(item) : std::nullopt;
    }
    template <class Visit> void for_each(Visit visit) const {
        AtlasItem item{};
        for (size_t cursor = 0; snug_atlas_next(c_atlas(), &cursor, &item);) visit(std::as_const(item));
    }
    AtlasStats stats() const { return snug_atlas_get_stats(c_atlas()); }

    // `placements` may be a Layout. All three have one entry per item.
    snug_status adopt(std::span<const Size> sizes, std::span<const Placement> placements,
                      std::span<Handle> handles) {
        if (placements.size() != sizes.size() || handles.size() != sizes.size())
            return SNUG_ERROR_INVALID_ARGUMENT;
        return snug_atlas_adopt(c_atlas(), sizes.data(), placements.data(), sizes.size(), handles.data());
    }

    [[nodiscard]] Plan plan_room(const RepackOptions &options) {
        return plan_with(snug_atlas_plan_room, options);
    }
    [[nodiscard]] Plan plan_repack(const RepackOptions &options = {}) {
        return plan_with(snug_atlas_plan_repack, options);
    }
    [[nodiscard]] Plan plan_defragment(int64_t max_pixels) {
        snug_plan plan{};
        return view(snug_atlas_plan_defragment(c_atlas(), max_pixels, &plan), plan);
    }
    snug_status commit() { return snug_atlas_commit(c_atlas()); }
    void drop_plan() { snug_atlas_drop_plan(c_atlas()); }

  private:
    struct Destroy {
        void operator()(snug_atlas *atlas) const { snug_atlas_destroy(atlas); }
    };

    static Plan view(snug_status status, const snug_plan &plan) {
        return {status, {plan.moves, plan.move_count}, plan.width, plan.height, plan.layers, plan.in_place};
    }
    Plan plan_with(decltype(snug_atlas_plan_repack) *call, const RepackOptions &options) {
        snug_repack_options plain = snug_repack_defaults();
        plain.effort = static_cast<snug_effort>(options.effort);
        plain.max_width = options.max_width;
        plain.max_height = options.max_height;
        plain.max_layers = options.max_layers;
        plain.room_for = options.room_for;
        snug_plan plan{};
        return view(call(c_atlas(), &plain, &plan), plan);
    }

    std::unique_ptr<snug_atlas, Destroy> atlas_;
};

} // namespace snug

#endif
