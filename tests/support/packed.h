#pragma once

#include "support/checker.h"

#include <gtest/gtest.h>

namespace snug::test {

using Sizes = std::vector<Size>;

// Packs, and fails the test unless the layout is valid.
inline Layout packed(const Sizes &sizes, const PackOptions &options = {}) {
    Layout layout = pack(sizes, options);
    EXPECT_EQ(fault_in(layout, sizes, options), "");
    return layout;
}

// Such as "64x64 32x16".
inline std::string pages_of(const Layout &layout) {
    std::string text;
    for (const Size page : layout.pages())
        text += (text.empty() ? "" : " ") + std::to_string(page.w) + "x" + std::to_string(page.h);
    return text;
}

} // namespace snug::test
