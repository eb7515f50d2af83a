#include "hosts/npm/numbers.h"

#include <algorithm>
#include <cstdlib>

namespace snug::npm {
namespace {

double *buffer = nullptr;

} // namespace

double *SNUG_EXPORT(resize_numbers)(size_t count) {
    constexpr size_t kLeast = 32;
    if (count > SIZE_MAX / sizeof(double)) return nullptr;
    void *moved = std::realloc(buffer, std::max(count, kLeast) * sizeof(double));
    return moved ? buffer = static_cast<double *>(moved) : nullptr;
}

double *SNUG_EXPORT(numbers)() { return buffer; }

const char *SNUG_EXPORT(status_text)(snug_status status) { return snug_status_text(status); }

} // namespace snug::npm
