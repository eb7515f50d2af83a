#include "hosts/python/conversions.h"

namespace snug::python {
namespace {

int32_t read_side(nb::handle side, size_t item) {
    const nb::object whole = nb::steal(PyNumber_Index(side.ptr()));
    if (!whole.is_valid()) {
        if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw nb::python_error();
        PyErr_Clear();
        fail(std::string("a side must be an integer, not ") + nb::repr(side).c_str(), item);
    }
    // The core names what is wrong with a side that is out of its range.
    int overflow = 0;
    const long long length = PyLong_AsLongLongAndOverflow(whole.ptr(), &overflow);
    return overflow != 0 ? overflow * INT32_MAX : int32_t(std::clamp<long long>(length, -1, INT32_MAX));
}

} // namespace

nb::handle value_class(const char *name) {
    return nb::object(nb::module_::import_("snugpack._values").attr(name)).release();
}

void fail(const std::string &message, size_t item) {
    static const nb::handle type = value_class("Error");
    const nb::object error = item == SNUG_NO_ITEM
                                 ? type(message.c_str())
                                 : type(("item " + std::to_string(item) + ": " + message).c_str(), item);
    PyErr_SetObject(type.ptr(), error.ptr());
    throw nb::python_error();
}

void check(snug_status status, const char *text, size_t item) {
    if (status == SNUG_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (status != SNUG_OK) fail(text ? text : snug_status_text(status), item);
}

int choose(const char *option, std::string_view given, std::initializer_list<std::string_view> names) {
    const auto *const found = std::ranges::find(names, given);
    if (found != names.end()) return int(found - names.begin());
    std::string message = std::string(option).append(" must be one of ");
    for (const std::string_view name : names) message.append(name).append(", ");
    fail(message.append("not \"").append(given).append("\""));
}

snug_effort effort_named(std::string_view name) {
    return snug_effort(choose("effort", name, {"fast", "default", "best", "optimal"}));
}

std::vector<snug_size> read_sizes(nb::handle sizes) {
    // An array gives a list several times as fast as it gives its rows.
    const nb::object rows = nb::hasattr(sizes, "tolist") ? sizes.attr("tolist")() : nb::borrow(sizes);
    std::vector<snug_size> read;
    for (const nb::handle row : rows) {
        const size_t item = read.size();
        if (item == SNUG_MAX_ITEMS) check(SNUG_ERROR_TOO_MANY_ITEMS);
        if (!nb::isinstance<nb::sequence>(row) || nb::len(row) != 2)
            fail(std::string("a size must be a width and a height, not ") + nb::repr(row).c_str(), item);
        const nb::object w = row[0], h = row[1];
        read.push_back({read_side(w, item), read_side(h, item)});
    }
    return read;
}

} // namespace snug::python
