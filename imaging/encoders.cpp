#include "imaging/encoders.h"

#include <array>

namespace snug::tool {

// State files hold a hash of a row's number, so new rows go at the end.
// clang-format off
#define ENCODERS(ROW) \
    ROW(kPngEncoder) \
    ROW(kWebpEncoder) \
    /* end of the table */
// clang-format on

#define DECLARE_ENCODER(name) extern const Encoder name;
ENCODERS(DECLARE_ENCODER)

std::span<const Encoder *const> encoders() {
#define LIST_ENCODER(name) &(name),
    static constexpr std::array kRows{ENCODERS(LIST_ENCODER)};
    return kRows;
}

} // namespace snug::tool
