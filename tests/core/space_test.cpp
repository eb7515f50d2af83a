#include "space/box_tree.h"
#include "support/sets.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace snug::test {
namespace {

template <class Lanes> std::vector<int> results_of_lanes(const std::array<int16_t, 16> &numbers) {
    const Lanes a(numbers.data()), b(&numbers[8]);
    std::vector<int> results{a.least(), a.most(), int(a.signs(b))};
    for (const Lanes lanes :
         {a < b, a - b, a & b, a | b, a ^ b, equal(a, b), min(a, b), max(a, b), Lanes(numbers[0])}) {
        std::array<int16_t, 8> stored{};
        lanes.store(stored.data());
        results.insert(results.end(), stored.begin(), stored.end());
    }
    return results;
}

TEST(Lanes, VectorAndPortableCodeAgree) {
    constexpr auto kNumbers =
        std::to_array<int16_t>({INT16_MIN, -32767, -256, -1, 0, 1, 255, 32766, INT16_MAX});
    Dice dice(1);
    for (int round = 0; round < 200; ++round) {
        std::array<int16_t, 16> numbers{};
        for (int16_t &number : numbers) number = kNumbers[size_t(dice.roll(0, 8))];
        ASSERT_EQ(results_of_lanes<detail::Lanes>(numbers), results_of_lanes<detail::PortableLanes>(numbers));
    }
}

// The texture is as large as any, padding included, and 3,000 boxes make three levels.
TEST(BoxTree, FindsWhatAPlainListFinds) {
    constexpr int32_t kSide = 32768 + 1024, kIds = 4000;
    Dice dice(1);
    const auto any_place = [&](int32_t longest) {
        const Size size{dice.roll(1, longest), dice.roll(1, longest)};
        const auto start = [&](int32_t length) {
            return std::clamp(dice.roll(-500, kSide), 0, kSide - length);
        };
        const int32_t x = start(size.w), y = start(size.h);
        return detail::Place{detail::Box::at(x, y, size), uint8_t(dice.roll(0, 9) == 0)};
    };
    detail::BoxTree tree({});
    ASSERT_TRUE(tree.reserve(kIds));
    tree.reset({kSide, kSide}, 2);
    std::map<uint32_t, detail::Place> list;
    const auto listed_in = [&](const detail::Place &place) {
        std::set<uint32_t> ids;
        for (const auto &[id, other] : list)
            if (other.layer == place.layer && other.box.overlaps(place.box)) ids.insert(id);
        return ids;
    };
    for (int step = 0; step < 30'000; ++step) {
        const auto id = uint32_t(dice.roll(0, kIds - 1));
        if (list.erase(id) > 0) tree.erase(id);
        if (step < 12'000 && dice.roll(0, 4) > 0) {
            ASSERT_TRUE(tree.reserve(kIds));
            tree.insert(id, list[id] = any_place(300));
        }
        if (step % 100 != 0) continue;
        const detail::Place place = any_place(step % 200 == 0 ? 5000 : 300);
        std::set<uint32_t> found;
        tree.for_each_in(
            place, [&](uint32_t other, const detail::Box & /*box*/) { return found.insert(other).second; });
        ASSERT_EQ(found, listed_in(place));
        ASSERT_EQ(tree.is_clear(place), found.empty());
        if (!found.empty()) continue;

        const detail::Place wide = tree.widened(place, {kSide, kSide});
        ASSERT_TRUE(wide.box.contains(place.box) && listed_in(wide).empty());
        const auto [left, top, right, bottom] = wide.box;
        for (const detail::Box &more : {detail::Box{left - 1, top, right, bottom},
                                        {left, top - 1, right, bottom},
                                        {left, top, right + 1, bottom},
                                        {left, top, right, bottom + 1}})
            ASSERT_TRUE(!detail::Box::at(0, 0, tree.size()).contains(more) ||
                        !listed_in({more, place.layer}).empty());
    }
}

} // namespace
} // namespace snug::test
