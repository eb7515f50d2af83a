#pragma once

#include "imaging/aseprite/document.h"

#include <functional>

namespace snug::tool::aseprite {

// Gives each row's bytes from the top down, and holds only one. Throws an Error with `name` unless there are
// exactly as many as `rows` says.
void read_rows(const std::string &name, const StoredRows &rows,
               const std::function<void(int64_t y, std::string_view row)> &take);

} // namespace snug::tool::aseprite
