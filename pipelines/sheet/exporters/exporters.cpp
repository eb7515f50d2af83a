#include "pipelines/sheet/exporters/exporter.h"

#include <array>

namespace snug::tool {

// clang-format off
#define EXPORTERS(ROW) \
    ROW(kJsonHash) \
    ROW(kJsonArray) \
    ROW(kPixi) \
    ROW(kPhaser) \
    ROW(kLibgdx) \
    ROW(kSpine) \
    ROW(kCocos) \
    ROW(kStarling) \
    ROW(kGodot) \
    ROW(kGodot4) \
    ROW(kLove) \
    ROW(kDefold) \
    ROW(kTiled) \
    ROW(kMapLibre) \
    ROW(kCss) \
    ROW(kCHeader) \
    /* end of the table */
// clang-format on

#define DECLARE_EXPORTER(name) extern const Exporter name;
EXPORTERS(DECLARE_EXPORTER)

std::span<const Exporter *const> exporters() {
#define LIST_EXPORTER(name) &(name),
    static constexpr std::array kRows{EXPORTERS(LIST_EXPORTER)};
    return kRows;
}

} // namespace snug::tool
