// The atlas at one scale: load, name, arrange, paint, describe.
#pragma once

#include "sheet/find.h"
#include "sheet/state.h"
#include "support/deadline.h"
#include "support/workers.h"

namespace snug::tool {

struct Variant {
    Atlas atlas;
    StoredLayout layout; // empty unless there were `states`
    std::string summary; // such as "12 sprites on 1 page (64x64), 3.10% waste"
    std::vector<const Source *> pages_among_sources;
};

struct VariantInput {
    const SheetJob &job;
    const OutputNames &names; // with this variant's suffix
    double scale;
    const Sources &sources;
    const std::vector<State> *states; // null if none is kept
    Deadline deadline;
};

// Throws one error that names every bad file.
Variant build_variant(const VariantInput &input, Notices &notices, const Workers &workers);

} // namespace snug::tool
