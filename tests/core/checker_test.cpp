// The checker must be able to fail, or the other tests prove nothing.
#include "support/packed.h"

namespace snug::test {
namespace {

std::string fault_of(std::vector<Placement> placements, Size page, const PackOptions &options = {}) {
    const Sizes sizes{{4, 2}, {4, 2}};
    snug_layout raw{};
    raw.placements = placements.data();
    raw.pages = &page;
    raw.page_count = 1;
    raw.waste = 1 - 16.0 / (page.w * page.h);
    return fault_in(Layout(SNUG_OK, raw, 2), sizes, options);
}

TEST(Checker, AcceptsAValidLayoutAndNamesEachFault) {
    const std::vector<Placement> stacked{{0, 0, 0, false}, {0, 2, 0, false}};
    EXPECT_EQ(fault_of(stacked, {4, 4}), "");
    EXPECT_EQ(fault_of({{0, 0, 0, false}, {3, 1, 0, false}}, {8, 4}), "page 0 has items closer than the gap");
    EXPECT_EQ(fault_of(stacked, {4, 4}, {.gap = 1}), "page 0 has items closer than the gap");
    EXPECT_EQ(fault_of(stacked, {4, 3}), "page 0 has an item outside it");
    EXPECT_EQ(fault_of(stacked, {6, 6}, {.border = 1}), "page 0 has an item outside it");
    EXPECT_EQ(fault_of(stacked, {9, 4}), "page 0 is too long");
    EXPECT_EQ(fault_of(stacked, {5, 4}, {.square = true}), "page 0 is not square");
    EXPECT_EQ(fault_of(stacked, {6, 4}, {.power_of_two = true}), "page 0 has a side that is not rounded");
    EXPECT_EQ(fault_of(stacked, {4, 4}, {.max_width = 3}), "page 0 is over the limit");
    EXPECT_EQ(fault_of(stacked, {4, 4}, {.pins = {{1, {0, 0, 0, false}}}}), "a pinned item moved");
    EXPECT_EQ(fault_of({{0, 0, 0, true}, {2, 0, 0, true}}, {4, 4}), "item 0 is rotated");
    EXPECT_EQ(fault_of({{0, 0, 0, false}, {0, 0, -1, false}}, {4, 4}), "item 1 is left out for no reason");
    EXPECT_EQ(fault_of({{0, 0, 0, false}, {0, 0, -1, false}}, {4, 4}, {.max_pages = 1, .groups = {1, 1}}),
              "item 1 is apart from its group");
}

} // namespace
} // namespace snug::test
