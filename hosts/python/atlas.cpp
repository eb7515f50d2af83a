// Every call holds the GIL, which keeps two threads out of one atlas.
#include "hosts/python/conversions.h"

#include <memory>

namespace snug::python {
namespace {

using AtlasItem = SNUG_VALUE(AtlasItem);
using Plan = SNUG_VALUE(Plan);

AtlasItem atlas_item_value(const snug_atlas_item &item) {
    return AtlasItem::of(item.handle, rect_value(item.rect), item.layer, item.rotated);
}

Plan plan_value(const snug_plan &plan) {
    const auto move = [](const snug_move &of) {
        return SNUG_VALUE(Move)::of(of.handle, rect_value(of.from), rect_value(of.to), of.from_layer,
                                    of.to_layer);
    };
    return Plan::of(list_of(plan.moves, plan.move_count, move), plan.width, plan.height, plan.layers,
                    plan.in_place);
}

class Atlas {
  public:
    Atlas(int32_t width, int32_t height, int32_t padding, int32_t alignment, bool rotate, int32_t layers,
          bool tight) {
        snug_atlas_options options = snug_atlas_defaults();
        options.padding = padding;
        options.alignment = alignment;
        options.rotate = rotate;
        options.layers = layers;
        options.tight = tight;
        owner_.reset(snug_atlas_create(width, height, &options));
        if (!owner_) fail(kTextureRanges);
    }

    snug_atlas *own() const { return owner_.get(); }
    snug_atlas_stats stats() const { return snug_atlas_get_stats(own()); }

    std::optional<AtlasItem> add(int32_t w, int32_t h) const {
        if (w < 0 || h < 0) check(SNUG_ERROR_NEGATIVE_SIZE);
        return get(snug_atlas_add(own(), w, h, nullptr));
    }

    std::optional<AtlasItem> get(snug_handle handle) const {
        snug_atlas_item item{};
        return snug_atlas_get(own(), handle, &item) ? std::optional(atlas_item_value(item)) : std::nullopt;
    }

    std::vector<AtlasItem> items() const {
        std::vector<snug_atlas_item> held;
        snug_atlas_item item{};
        for (size_t cursor = 0; snug_atlas_next(own(), &cursor, &item);) held.push_back(item);
        return list_of(held.data(), held.size(), atlas_item_value);
    }

    std::optional<Plan> plan_room(int32_t w, int32_t h, int32_t max_width, int32_t max_height,
                                  int32_t max_layers) const {
        snug_repack_options options = growing_to(max_width, max_height, max_layers);
        options.room_for = {w, h};
        return make_plan(snug_atlas_plan_room, options);
    }

    std::optional<Plan> plan_repack(std::string_view effort, int32_t max_width, int32_t max_height,
                                    int32_t max_layers) const {
        snug_repack_options options = growing_to(max_width, max_height, max_layers);
        options.effort = effort_named(effort);
        return make_plan(snug_atlas_plan_repack, options);
    }

    Plan plan_defragment(int64_t max_pixels) const {
        snug_plan plan{};
        check(snug_atlas_plan_defragment(own(), max_pixels, &plan));
        return plan_value(plan);
    }

  private:
    static snug_repack_options growing_to(int32_t width, int32_t height, int32_t layers) {
        snug_repack_options options = snug_repack_defaults();
        options.max_width = width;
        options.max_height = height;
        options.max_layers = layers;
        return options;
    }

    std::optional<Plan> make_plan(decltype(snug_atlas_plan_room) planner,
                                  const snug_repack_options &options) const {
        snug_plan plan{};
        const snug_status status = planner(own(), &options, &plan);
        if (status == SNUG_ERROR_NO_ROOM) return std::nullopt;
        check(status);
        return plan_value(plan);
    }

    std::unique_ptr<snug_atlas, decltype(&snug_atlas_destroy)> owner_{nullptr, snug_atlas_destroy};
};

} // namespace

void bind_atlas(nb::module_ &module) {
    const snug_atlas_options usual = snug_atlas_defaults();
    nb::class_<Atlas>(module, "Atlas", "Hands out rectangles of a texture to items that come and go.")
        .def(nb::init<int32_t, int32_t, int32_t, int32_t, bool, int32_t, bool>(), "width"_a, "height"_a,
             nb::kw_only(), "padding"_a = usual.padding, "alignment"_a = usual.alignment,
             "rotate"_a = usual.rotate, "layers"_a = usual.layers, "tight"_a = usual.tight)
        .def("add", &Atlas::add, "w"_a, "h"_a, "None if there is no room.")
        .def("get", &Atlas::get, "handle"_a, "None if the item was removed.")
        .def(
            "remove", [](Atlas &atlas, snug_handle handle) { return snug_atlas_remove(atlas.own(), handle); },
            "handle"_a, "False if it was removed before.")
        .def("items", &Atlas::items)
        .def("__len__", [](const Atlas &atlas) { return atlas.stats().item_count; })
        .def_prop_ro("width", [](const Atlas &atlas) { return atlas.stats().width; })
        .def_prop_ro("height", [](const Atlas &atlas) { return atlas.stats().height; })
        .def_prop_ro("layers", [](const Atlas &atlas) { return atlas.stats().layers; })
        .def_prop_ro("occupancy", [](const Atlas &atlas) { return atlas.stats().occupancy; })
        .def("clear",
             [](Atlas &atlas) { snug_atlas_reset(atlas.own(), atlas.stats().width, atlas.stats().height); })
        .def(
            "grow",
            [](Atlas &atlas, int32_t width, int32_t height, std::optional<int32_t> layers) {
                check_growth(
                    snug_atlas_grow(atlas.own(), width, height, layers.value_or(atlas.stats().layers)));
            },
            "width"_a, "height"_a, "layers"_a = nb::none(), "No item moves, and nothing may shrink.")
        .def("plan_room", &Atlas::plan_room, "w"_a, "h"_a, nb::kw_only(), "max_width"_a = 0,
             "max_height"_a = 0, "max_layers"_a = 0,
             "The cheapest plan after which add(w, h) succeeds; None if there is none within the limits.")
        .def("plan_repack", &Atlas::plan_repack, nb::kw_only(), "effort"_a = "fast", "max_width"_a = 0,
             "max_height"_a = 0, "max_layers"_a = 0,
             "A new place for every item, in a new texture; None if there is none within the limits.")
        .def("plan_defragment", &Atlas::plan_defragment, "max_pixels"_a,
             "Moves items of at most so many pixels towards the origin.")
        .def(
            "commit", [](Atlas &atlas) { check(snug_atlas_commit(atlas.own())); },
            "The items take the places of the last plan, and keep their handles.")
        .def("drop_plan", [](Atlas &atlas) { snug_atlas_drop_plan(atlas.own()); });
}

} // namespace snug::python
