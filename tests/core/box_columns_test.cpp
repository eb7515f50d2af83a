#include "space/box_columns.h"
#include "support/sets.h"

#include <gtest/gtest.h>

namespace snug::test {
namespace {

template <size_t kCount> void compare_with_plain_boxes() {
    Dice dice(1);
    const auto any_box = [&] {
        constexpr auto kEdges = std::to_array({-1, 0, 1, 2, 32766, 32767, 32768, 33793});
        const int32_t x = dice.roll(0, 6), y = dice.roll(0, 6);
        return detail::Box{kEdges[size_t(x)], kEdges[size_t(y)], kEdges[size_t(dice.roll(x + 1, 7))],
                           kEdges[size_t(dice.roll(y + 1, 7))]};
    };
    for (int round = 0; round < 200; ++round) {
        const detail::Box box = any_box();
        detail::BoxColumns<kCount> columns{};
        uint32_t expected = 0;
        for (size_t i = 0; i < kCount; ++i) {
            const detail::Box other = any_box();
            const bool is_used = dice.roll(0, 3) > 0;
            is_used ? columns.set(i, other) : columns.clear(i);
            expected |= uint32_t(is_used && other.overlaps(box)) << i;
        }
        ASSERT_EQ(columns.overlaps(box), expected);
        ASSERT_EQ(columns.portable_overlaps(box), expected);
    }
}

TEST(BoxColumns, VectorAndPortableCodeAgree) {
    compare_with_plain_boxes<4>();
    compare_with_plain_boxes<32>();
}

} // namespace
} // namespace snug::test
