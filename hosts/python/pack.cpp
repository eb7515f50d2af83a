#include "hosts/python/search_watch.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/tuple.h>

#include <memory>

namespace snug::python {
namespace {

using Pins = std::optional<std::map<size_t, std::tuple<int32_t, int32_t, int32_t, bool>>>;
using Flags = std::optional<nb::typed<nb::iterable, bool>>;
using Groups = std::optional<std::vector<uint32_t>>;

// The options that point at a list.
class ItemRules {
  public:
    ItemRules(size_t count, const Flags &rotatable, Groups groups, const Pins &pins)
        : groups_(std::move(groups)) {
        if (rotatable) read_rotatable(count, nb::list(*rotatable));
        if (groups_) require_one_each("groups", groups_->size(), count);
        if (!pins) return;
        for (const auto &[item, at] : *pins)
            pins_.push_back({item, {std::get<0>(at), std::get<1>(at), std::get<2>(at), std::get<3>(at)}});
    }

    void add_to(snug_pack_options &options) const {
        options.rotatable = rotatable_.get();
        options.groups = groups_ ? groups_->data() : nullptr;
        options.pins = pins_.data();
        options.pin_count = pins_.size();
    }

  private:
    static void require_one_each(const std::string &option, size_t given, size_t count) {
        if (given != count)
            fail(option + " has " + std::to_string(given) + " values for " + std::to_string(count) +
                 " sizes");
    }

    void read_rotatable(size_t count, const nb::list &flags) {
        require_one_each("rotatable", flags.size(), count);
        rotatable_ = std::make_unique<bool[]>(count);
        for (size_t i = 0; i < count; ++i) rotatable_[i] = bool(nb::bool_(nb::object(flags[i])));
    }

    std::unique_ptr<bool[]> rotatable_;
    Groups groups_;
    std::vector<snug_pin> pins_;
};

SNUG_VALUE(Layout) layout_value(const snug_layout &layout, size_t count) {
    const auto placement = [](snug_placement at) {
        return SNUG_VALUE(Placement)::of(at.x, at.y, at.page, at.rotated);
    };
    const auto page = [](snug_size size) { return SNUG_VALUE(Size)::of(size.w, size.h); };
    return SNUG_VALUE(Layout)::of(list_of(layout.placements, count, placement),
                                  list_of(layout.pages, layout.page_count, page), layout.left_out_count,
                                  layout.waste, layout.lower_bound_pages, layout.lower_bound_area,
                                  layout.proved_optimal, layout.stopped_early);
}

SNUG_VALUE(Layout)
pack(const Sizes &given, bool rotate, std::string_view effort, int32_t width, int32_t height,
     int32_t max_width, int32_t max_height, int32_t max_pages, int32_t gap, int32_t border, int32_t multiple,
     bool power_of_two, bool square, double max_aspect, const Flags &rotatable, Groups groups,
     const Pins &pins, uint64_t seed, int32_t threads, double time_limit, const Progress &progress) {
    const std::vector<snug_size> sizes = read_sizes(given);
    const ItemRules rules(sizes.size(), rotatable, std::move(groups), pins);
    snug_pack_options options = snug_pack_defaults();
    rules.add_to(options);
    options.rotate = rotate;
    options.effort = effort_named(effort);
    options.width = width;
    options.height = height;
    options.max_width = max_width;
    options.max_height = max_height;
    options.max_pages = max_pages;
    options.gap = gap;
    options.border = border;
    options.multiple = multiple;
    options.power_of_two = power_of_two;
    options.square = square;
    options.max_aspect = max_aspect;
    options.seed = seed;
    options.threads = threads;
    options.time_limit = time_limit;

    snug_layout layout{};
    const std::unique_ptr<snug_layout, decltype(&snug_layout_free)> owner(&layout, snug_layout_free);
    const snug_status status = SearchWatch(progress).run(options, [&](const snug_pack_options *watched) {
        return snug_pack(sizes.data(), sizes.size(), watched, &layout);
    });
    check(status, layout.error_text, layout.error_item);
    return layout_value(layout, sizes.size());
}

} // namespace

void bind_pack(nb::module_ &module) {
    const snug_pack_options usual = snug_pack_defaults();
    module.def(
        "pack", pack, "sizes"_a, nb::kw_only(), "rotate"_a = usual.rotate, "effort"_a = "default",
        "width"_a = usual.width, "height"_a = usual.height, "max_width"_a = usual.max_width,
        "max_height"_a = usual.max_height, "max_pages"_a = usual.max_pages, "gap"_a = usual.gap,
        "border"_a = usual.border, "multiple"_a = usual.multiple, "power_of_two"_a = usual.power_of_two,
        "square"_a = usual.square, "max_aspect"_a = usual.max_aspect, "rotatable"_a = nb::none(),
        "groups"_a = nb::none(), "pins"_a = nb::none(), "seed"_a = usual.seed, "threads"_a = usual.threads,
        "time_limit"_a = usual.time_limit, "progress"_a = nb::none(),
        "Packs (w, h) pairs into the smallest page, or into the fewest pages of a given size.\n\n"
        "effort is \"fast\", \"default\", \"best\" or \"optimal\". A width or height that is not 0 is\n"
        "fixed. pins maps an item's index to the Placement that it keeps.");
}

} // namespace snug::python
