// Between the C API's values and Python's. Results become the named tuples of snugpack/_values.py.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>
#include <snugpack/mosaic.h>

#include <algorithm>
#include <span>
#include <string>

namespace snug::python {

namespace nb = nanobind;
using namespace nb::literals;

// A class of _values.py. The reference is never given back, since the interpreter ends before a static does.
nb::handle value_class(const char *name);

// An instance of that class, and of no other to the stubs. It skips the class's slow __new__.
template <nb::detail::descr kName> struct Value {
    nb::object object;

    template <class... Fields> static Value of(Fields &&...fields) {
        static const nb::handle type = value_class(kName.text);
        static const nb::handle make = nb::object(nb::handle(&PyTuple_Type).attr("__new__")).release();
        return {make(type, nb::make_tuple(std::forward<Fields>(fields)...))};
    }
};
#define SNUG_VALUE(name) Value<nb::detail::const_name(#name)>

inline SNUG_VALUE(Rect) rect_value(snug_rect at) { return SNUG_VALUE(Rect)::of(at.x, at.y, at.w, at.h); }

template <class Item, class Convert> auto list_of(Item *items, size_t count, Convert convert) {
    std::vector<decltype(convert(*items))> values(count);
    std::ranges::transform(std::span(items, count), values.begin(), convert);
    return values;
}

constexpr const char *kTextureRanges = "the sides must be from 1 to 32768, padding from 0 to 1024, "
                                       "alignment from 1 to 1024 and layers from 1 to 256";

// Raises snugpack.Error.
[[noreturn]] void fail(const std::string &message, size_t item = SNUG_NO_ITEM);
// Likewise, or MemoryError, unless all went well.
void check(snug_status status, const char *text = nullptr, size_t item = SNUG_NO_ITEM);

// For the result of growing an atlas or a cache.
inline void check_growth(snug_status status) {
    check(status, "a texture cannot shrink, nor grow beyond sides of 32768 and 256 layers");
}

// The place of `given` among `names`, which follow the order of an enum.
int choose(const char *option, std::string_view given, std::initializer_list<std::string_view> names);
snug_effort effort_named(std::string_view name);

// Pairs of integers, or an array of N by 2.
std::vector<snug_size> read_sizes(nb::handle sizes);
using Sizes = nb::typed<nb::iterable, nb::typed<nb::iterable, int>>;

void bind_pack(nb::module_ &module);
void bind_mosaic(nb::module_ &module);
void bind_atlas(nb::module_ &module);
void bind_cache(nb::module_ &module);

} // namespace snug::python

// NOLINTBEGIN(readability-identifier-naming): nanobind sets these names
template <nanobind::detail::descr kName> struct nanobind::detail::type_caster<snug::python::Value<kName>> {
    static constexpr auto Name = const_name("snugpack._values.") + kName;

    static handle from_cpp(const snug::python::Value<kName> &value, rv_policy /*policy*/,
                           cleanup_list * /*cleanup*/) noexcept {
        return value.object.inc_ref();
    }
};
// NOLINTEND(readability-identifier-naming)
