#include "support/families.h"
#include "support/packed.h"

namespace snug::test {
namespace {

TEST(Families, DefaultIsNeverClearlyBehindAPlainPassAndNoneBlowsUp) {
    for (const Family &family : kFamilies)
        for (uint32_t seed = 0; seed < 4; ++seed) {
            SCOPED_TRACE(std::string(family.name) + " " + std::to_string(seed));
            Job job = make_job(family, seed);
            const Rank search = rank_of(packed(job.sizes, job.options), job.sizes);
            for (const Algorithm algorithm :
                 {Algorithm::kGuillotine, Algorithm::kSkyline, Algorithm::kMaxRects})
                for (const Order order :
                     {Order::kArea, Order::kHeight, Order::kWidth, Order::kLongSide, Order::kPerimeter}) {
                    job.options.algorithm = algorithm;
                    job.options.order = order;
                    const Rank plain = rank_of(packed(job.sizes, job.options), job.sizes);
                    EXPECT_LE(search, (Rank{0, plain.pages, plain.page_area + plain.page_area / 50}));
                    EXPECT_LE(plain.page_area, 4 * search.page_area);
                }
        }
}

TEST(Groups, FillPagesToTheLastPixel) {
    PackOptions options{.max_width = 256, .max_height = 256, .gap = 2};
    for (uint32_t i = 0; i < 5 * 16; ++i) options.groups.push_back(1 + i / 4);
    EXPECT_EQ(packed(Sizes(options.groups.size(), {62, 62}), options).pages().size(), 5U);
}

} // namespace
} // namespace snug::test
