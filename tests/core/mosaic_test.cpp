#include "support/checker.h"

#include <gtest/gtest.h>
#include <snugpack/mosaic.hpp>

#include <cmath>
#include <random>
#include <thread>

namespace snug::test {
namespace {

using Photos = std::vector<Size>;

constexpr std::array kAllFits{MosaicFit::kCrop, MosaicFit::kScale, MosaicFit::kNone};

// Cameras' and phones' shapes, a quarter of them upright.
Photos camera_photos(size_t count, uint32_t seed = 1) {
    constexpr std::array<Size, 5> kSensors{
        {{4000, 3000}, {6000, 4000}, {4272, 2848}, {5312, 2988}, {4032, 3024}}};
    std::mt19937 random(seed);
    Photos photos(count);
    for (Size &photo : photos) {
        photo = kSensors[random() % kSensors.size()];
        if (random() % 4 == 0) std::swap(photo.w, photo.h);
    }
    return photos;
}

Photos web_photos(size_t count, uint32_t seed = 1) {
    std::mt19937 random(seed);
    Photos photos(count);
    for (Size &photo : photos) {
        photo.w = 300 + int32_t(random() % 600);
        photo.h = photo.w * int32_t(55 + random() % 60) / 100;
    }
    return photos;
}

double area_of(Rect rect) { return double(rect.w) * rect.h; }

bool lies_within(Rect r, int32_t margin, Size size) {
    return r.w > 0 && r.h > 0 && r.x >= margin && r.y >= margin && r.x + r.w <= size.w - margin &&
           r.y + r.h <= size.h - margin;
}

bool are_neighbours(Rect a, Rect b) {
    const int32_t across = std::min(a.x + a.w, b.x + b.w) - std::max(a.x, b.x);
    const int32_t down = std::min(a.y + a.h, b.y + b.h) - std::max(a.y, b.y);
    return std::min(across, down) >= 0 && std::max(across, down) > 1;
}

void check_tile(const Tile &tile, Size photo, const MosaicOptions &options) {
    const auto [page, place, crop] = tile;
    ASSERT_TRUE(lies_within(place, options.border, {options.width, options.height}));
    ASSERT_TRUE(lies_within(crop, 0, photo));
    // A pixel of the photo or of the page, whichever is larger.
    const double pixel = std::max({1.0, double(place.w) / crop.w, double(place.h) / crop.h});
    EXPECT_LE(std::abs(double(place.w) * crop.h - double(place.h) * crop.w), pixel * (crop.w + crop.h));
    const double most_cut = options.fit == MosaicFit::kCrop ? options.max_crop : 0;
    EXPECT_LE(1 - area_of(crop) / (double(photo.w) * photo.h), most_cut + 1e-12);
    if (options.fit != MosaicFit::kNone) return;
    const double scale = std::min({1.0, double(options.width - 2 * options.border) / photo.w,
                                   double(options.height - 2 * options.border) / photo.h});
    if (options.tolerance > 0) {
        EXPECT_TRUE(place.w <= photo.w && place.h <= photo.h && place.w >= 0.9 * scale * photo.w - 2);
    } else {
        EXPECT_NEAR(place.w, scale * photo.w, scale < 1 ? 1 : 0);
        EXPECT_NEAR(place.h, scale * photo.h, scale < 1 ? 1 : 0);
    }
}

// A layout that has passed every check, by page.
struct CheckedMosaic {
    CheckedMosaic(const Photos &photos, const MosaicOptions &options)
        : mosaic(arrange_mosaic(photos, options)) {
        EXPECT_TRUE(mosaic) << mosaic.error_text();
        pages.resize(mosaic.page_count());
        for (size_t i = 0; i < mosaic.size(); ++i) {
            check_tile(mosaic[i], photos[i], options);
            const Rect a = mosaic[i].place;
            const int32_t gap = options.gap;
            for (const Rect b : pages.at(size_t(mosaic[i].page)))
                EXPECT_TRUE(a.x >= b.x + b.w + gap || b.x >= a.x + a.w + gap || a.y >= b.y + b.h + gap ||
                            b.y >= a.y + a.h + gap);
            pages[size_t(mosaic[i].page)].push_back(a);
        }
        double total = 0;
        for (const std::vector<Rect> &page : pages) {
            counts.push_back(page.size());
            if (page.empty()) continue;
            double covered = 0;
            for (const Rect place : page) covered += area_of(place) / options.width / options.height;
            total += covered;
            least_coverage = std::min(least_coverage, covered);
            const auto [smallest, largest] = std::ranges::minmax(page, {}, area_of);
            spread = std::max(spread, area_of(largest) / area_of(smallest));
        }
        EXPECT_TRUE(options.fit == MosaicFit::kNone || spread <= 4) << spread;
        EXPECT_EQ(std::ranges::count(counts, 0U), 0);
        EXPECT_NEAR(mosaic.coverage() * double(pages.size()), total, 1e-6);
    }

    Mosaic mosaic;
    std::vector<std::vector<Rect>> pages;
    std::vector<size_t> counts;
    double least_coverage = 1;
    double spread = 1;
};

uint64_t mosaic_hash(const Mosaic &mosaic) {
    Hash hash{0};
    for (const auto &[page, place, crop] : mosaic)
        for (const int32_t value : {page, place.x, place.y, place.w, place.h, crop.x, crop.y, crop.w, crop.h})
            hash.add(uint32_t(value));
    return hash.value;
}

TEST(Mosaic, CropCoversEveryPixelAndCutsAlmostNothing) {
    for (const Photos &photos : {camera_photos(60), web_photos(60)}) {
        const CheckedMosaic result(photos, {});
        EXPECT_EQ(result.mosaic.coverage(), 1);
        EXPECT_LE(result.mosaic.mean_crop(), 0.002);
        EXPECT_LE(result.mosaic.worst_crop(), 0.01);
        EXPECT_LE(result.spread, 4);
    }
}

TEST(Mosaic, ScaleLeavesAlmostNoMargin) {
    const CheckedMosaic result(camera_photos(36), {.width = 2480, .height = 3508, .fit = MosaicFit::kScale});
    EXPECT_GE(result.least_coverage, 0.995);
    EXPECT_LE(result.spread, 4);
}

TEST(Mosaic, KeepsPhotosEvenOnACrowdedPage) {
    const CheckedMosaic result(web_photos(200), {.width = 6000, .height = 4000, .per_page = 200});
    EXPECT_EQ(result.counts, std::vector<size_t>{200});
    EXPECT_LE(result.mosaic.mean_crop(), 0.002);
    EXPECT_LE(result.spread, 4);
}

TEST(Mosaic, CountsTheGapsInsteadOfCroppingForThem) {
    EXPECT_LE(CheckedMosaic(web_photos(24), {.gap = 40, .border = 25}).mosaic.mean_crop(), 0.002);
}

TEST(Mosaic, TradesPhotosBetweenPages) {
    const Photos many = web_photos(48);
    double alone = 0;
    for (auto page = many.begin(); page != many.end(); page += 6)
        alone += arrange_mosaic(std::span(page, 6), {.per_page = 6}).mean_crop() / 8;
    EXPECT_LT(CheckedMosaic(many, {.per_page = 6}).mosaic.mean_crop(), alone / 2);
}

TEST(Mosaic, LeavesAMarginRatherThanExceedTheLargestCrop) {
    const Photos lone{{4000, 3000}};
    EXPECT_EQ(CheckedMosaic(lone, {}).mosaic.worst_crop(), 0.25);
    EXPECT_EQ(CheckedMosaic(lone, {.max_crop = 0.25}).mosaic.coverage(), 1);
    const CheckedMosaic limited(lone, {.max_crop = 0.1});
    EXPECT_EQ(limited.mosaic.worst_crop(), 0);
    EXPECT_EQ(limited.mosaic[0].place.x, 240);
    EXPECT_EQ(limited.mosaic[0].place.w, 1440);
}

TEST(Mosaic, KeepsEqualPhotosWithinFourToOne) {
    for (size_t count = 2; count <= 8; ++count)
        for (const double max_crop : {0.1, 1.0}) {
            const CheckedMosaic result(Photos(count, {1600, 1200}), {.max_crop = max_crop});
            EXPECT_LE(result.spread, 4) << count;
            EXPECT_GE(result.least_coverage, max_crop == 1 || count > 4 ? 1 - 1e-9 : 0.66) << count;
        }
}

TEST(Mosaic, GivesAPhotoWithFewPixelsOneOfTheSmallestPlaces) {
    std::mt19937 random(3);
    for (uint32_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        const size_t count = seed < 2 ? 9 : 1 + seed % 6;
        Photos photos = seed % 2 == 0 ? Photos(count, {1600, 1200}) : camera_photos(count, seed);
        const size_t small = random() % (count + 1);
        photos.insert(photos.begin() + ptrdiff_t(small), Size{64, 32 + 16 * int32_t((seed + 2) % 5)});
        const CheckedMosaic result(photos, {.fit = seed % 3 == 2 ? MosaicFit::kScale : MosaicFit::kCrop,
                                            .gap = int32_t(seed % 4 * 3),
                                            .max_crop = seed % 5 == 4 ? 1 : 0.1,
                                            .seed = seed});
        const double own = area_of(result.mosaic[small].place);
        EXPECT_LE(own, 0.8 * area_of(std::ranges::max(result.pages[0], {}, area_of)));
        for (const Rect other : result.pages[0]) EXPECT_LE(own, double(other.w + 1) * (other.h + 1));
    }
}

TEST(Mosaic, EnlargesNoPhotoBesideSharperOnesThatAreSmaller) {
    for (size_t count = 3; count <= 9; ++count) {
        Photos photos(count, {4000, 3000});
        photos.push_back({640, 480});
        const CheckedMosaic result(photos, {.max_crop = 0.1});
        for (const Rect other : result.pages[0])
            EXPECT_LE(area_of(result.mosaic[count].place), std::max(640 * 480, (other.w + 1) * (other.h + 1)))
                << count;
        if (count == 3) {
            EXPECT_EQ(result.spread, 1); // a plain grid
        }
    }
}

TEST(Mosaic, KeepsCopiesApart) {
    for (const size_t count : {size_t{7}, size_t{12}, size_t{300}}) {
        Photos photos = camera_photos(count);
        MosaicOptions options{
            .per_page = int32_t(count), .max_crop = 0.1, .subjects = std::vector<uint32_t>(count)};
        for (uint32_t i = 1; i < count; i += 3) {
            photos[i] = photos[i - 1];
            options.subjects[i] = options.subjects[i - 1] = i;
        }
        const CheckedMosaic result(photos, options);
        EXPECT_GE(result.least_coverage, 0.99);
        for (size_t i = 1; i < count; i += 3)
            EXPECT_FALSE(are_neighbours(result.mosaic[i].place, result.mosaic[i - 1].place))
                << count << " " << i;
    }
    const Mosaic pairs = arrange_mosaic(Photos(4, {800, 900}), {.per_page = 2, .subjects = {1, 1, 2, 2}});
    EXPECT_NE(pairs[0].page, pairs[1].page);
}

TEST(Mosaic, KeepsTheOrderAcrossPagesOnRequest) {
    for (const MosaicFit fit : kAllFits) {
        MosaicOptions options{.fit = fit, .per_page = 5, .max_crop = 0.1};
        EXPECT_FALSE(std::ranges::is_sorted(arrange_mosaic(web_photos(22), options), {}, &Tile::page));
        options.keep_order = true;
        const CheckedMosaic result(web_photos(22), options);
        EXPECT_TRUE(std::ranges::is_sorted(result.mosaic, {}, &Tile::page));
        EXPECT_LE(result.pages.size(), 6U);
    }
    const Mosaic grid = arrange_mosaic(Photos(4, {1600, 900}), {.keep_order = true});
    EXPECT_EQ(std::tuple(grid[0].place.x, grid[0].place.y), std::tuple(0, 0));
}

TEST(Mosaic, LetsNoPhotoCrossAScreen) {
    const std::vector<Rect> screens{{0, 360, 1920, 1080}, {1920, 0, 2560, 1440}, {4480, 100, 768, 1024}};
    for (const size_t count : {size_t{1}, size_t{3}, size_t{14}}) {
        const CheckedMosaic result(
            camera_photos(count),
            {.width = 5248, .height = 1440, .border = 5, .max_crop = 0.1, .screens = screens});
        size_t placed = 0;
        for (const Rect screen : screens) {
            const auto inside = size_t(std::ranges::count_if(result.pages[0], [&](Rect r) {
                return lies_within({r.x - screen.x, r.y - screen.y, r.w, r.h}, 5, {screen.w, screen.h});
            }));
            EXPECT_TRUE(inside > 0 || count < screens.size());
            placed += inside;
        }
        EXPECT_EQ(placed, count);
    }
}

TEST(Mosaic, GivesEachScreenAPhotoThatSuitsIt) {
    const MosaicOptions options{.width = 3000,
                                .height = 1920,
                                .per_page = 2,
                                .max_crop = 0.1,
                                .screens = {{0, 0, 1080, 1920}, {1080, 0, 1920, 1080}},
                                .keep_order = true};
    EXPECT_EQ(CheckedMosaic(Photos(7, {1600, 1200}), options).counts, (std::vector<size_t>{2, 2, 3}));
    Photos photos(5, {1600, 1200});
    photos.resize(10, {1200, 1600});
    const CheckedMosaic result(photos, options);
    EXPECT_GE(result.mosaic[4].place.x, 1080);
    EXPECT_LT(result.mosaic[5].place.x, 1080);
}

TEST(Mosaic, CoversVeryUnequalScreensIfAnyCropIsAllowed) {
    const Mosaic mosaic = arrange_mosaic(
        Photos(2, {1600, 1200}),
        {.width = 5206, .height = 2160, .screens = {{0, 0, 3840, 2160}, {3840, 0, 1366, 768}}});
    EXPECT_EQ(area_of(mosaic[0].place) + area_of(mosaic[1].place), 3840 * 2160 + 1366 * 768);
}

TEST(Mosaic, NoneUsesNoMorePagesThanThePacker) {
    for (uint32_t seed = 0; seed < 4; ++seed) {
        const Photos photos = web_photos(80, seed);
        EXPECT_LE(CheckedMosaic(photos, {.fit = MosaicFit::kNone}).pages.size(),
                  pack(photos, {.width = 1920, .height = 1080}).pages().size());
    }
}

TEST(Mosaic, NoneLeavesNoNearlyEmptyPageAndSpacesPhotosEvenly) {
    const CheckedMosaic result(Photos(17, {480, 270}), {.fit = MosaicFit::kNone});
    EXPECT_EQ(result.pages.size(), 2U);
    EXPECT_GE(result.least_coverage, 0.45);
    const CheckedMosaic row(Photos(2, {600, 1000}), {.fit = MosaicFit::kNone});
    const auto [left, right] = std::ranges::minmax(row.pages[0], {}, &Rect::x);
    EXPECT_EQ(std::tuple(left.x, right.x, left.y, right.y), std::tuple(240, 1080, 40, 40));
}

TEST(Mosaic, NoneMixesLargeAndSmallPhotosWhenTheCountIsTheLimit) {
    std::vector<Size> photos(8, {400, 400});
    photos.resize(16, {100, 100});
    const Mosaic mosaic =
        arrange_mosaic(photos, {.width = 1000, .height = 1000, .fit = MosaicFit::kNone, .per_page = 4});
    std::vector<int> covered(mosaic.page_count());
    for (const Tile &tile : mosaic) covered[size_t(tile.page)] += tile.place.w * tile.place.h;
    EXPECT_EQ(covered, std::vector<int>(4, 340'000));
}

TEST(Mosaic, NoneShrinksWithinTheToleranceOnlyToSavePages) {
    const Photos photos(4, {965, 545});
    EXPECT_EQ(CheckedMosaic(photos, {.fit = MosaicFit::kNone, .tolerance = 9}).mosaic.coverage(),
              CheckedMosaic(photos, {.fit = MosaicFit::kNone}).mosaic.coverage());
    EXPECT_EQ(CheckedMosaic(photos, {.fit = MosaicFit::kNone, .tolerance = 20}).pages.size(), 1U);
}

TEST(Mosaic, NoneComparesSpacesByTheCost) {
    // The second photo leaves 10 by 815 in the space beside the first, and 510 by 15 in the space below it.
    const Photos photos{{500, 800}, {190, 215}};
    const auto is_beside = [&](MosaicCost cost) {
        const CheckedMosaic result(photos,
                                   {.width = 700, .height = 1030, .fit = MosaicFit::kNone, .cost = cost});
        return result.mosaic[1].place.x >= result.mosaic[0].place.x + 500;
    };
    EXPECT_TRUE(is_beside(MosaicCost::kAxis));
    EXPECT_FALSE(is_beside(MosaicCost::kArea));
}

TEST(Mosaic, IsValidForAnyShapesAndOptions) {
    std::mt19937 random(7);
    const auto up_to = [&](int32_t most) { return int32_t(random() % uint32_t(most + 1)); };
    for (int round = 0; round < 150; ++round) {
        SCOPED_TRACE(round);
        Photos photos(size_t(1 + up_to(round % 25 == 0 ? 60 : 9)));
        const int32_t longest = std::array{3, 700, SNUG_MAX_SIDE}[size_t(up_to(2))];
        for (Size &photo : photos)
            photo = {up_to(7) == 0 ? 1 : 1 + up_to(longest - 1), 1 + up_to(longest - 1)};
        const MosaicOptions options{.width = 300 + up_to(round % 7 == 0 ? 1'000'000 : 900),
                                    .height = 300 + up_to(900),
                                    .fit = kAllFits[size_t(round % 3)],
                                    .per_page = up_to(round % 25 == 0 ? 60 : 5),
                                    .gap = up_to(1) * up_to(9),
                                    .border = up_to(1) * up_to(20),
                                    .max_crop = up_to(1) == 0 ? 1 : up_to(10) / 50.0,
                                    .cost = MosaicCost(up_to(1)),
                                    .tolerance = up_to(1) * up_to(50)};
        const CheckedMosaic result(photos, options);
        const auto per_page = double(options.per_page);
        if (options.per_page == 0) continue;
        const auto [fewest, most] = std::ranges::minmax(result.counts);
        EXPECT_LE(double(most), options.fit == MosaicFit::kNone ? per_page : 1.5 * per_page);
        if (options.fit == MosaicFit::kNone) continue;
        EXPECT_LT(std::abs(double(result.pages.size()) - double(photos.size()) / per_page), 1);
        EXPECT_GE(double(fewest), std::min(per_page / 2, double(photos.size())));
        if (options.fit == MosaicFit::kCrop && options.max_crop == 1 && options.gap + options.border == 0) {
            EXPECT_DOUBLE_EQ(result.mosaic.coverage(), 1);
        }
    }
}

TEST(Mosaic, TakesMorePhotosThanOneBatch) {
    const CheckedMosaic filled(Photos(4400, {160, 90}), {.per_page = 4});
    EXPECT_EQ(filled.counts, std::vector<size_t>(1100, 4));
    const CheckedMosaic native(Photos(4400, {240, 135}), {.fit = MosaicFit::kNone});
    EXPECT_EQ(native.pages.size(), 69U);
}

TEST(Mosaic, DependsOnTheSeedButNotOnThreadsOrThePlatform) {
    const Photos photos = web_photos(100);
    for (const int32_t threads : {1, 3})
        EXPECT_EQ(mosaic_hash(arrange_mosaic(photos, {.per_page = 5, .threads = threads})),
                  12493469197447692710U);
    EXPECT_NE(mosaic_hash(arrange_mosaic(web_photos(12), {.seed = 1})),
              mosaic_hash(arrange_mosaic(web_photos(12))));
}

TEST(Mosaic, ReportsProgressAndCanBeHurried) {
    for (const MosaicFit fit : kAllFits) {
        std::vector<double> reports;
        bool goes_on = true;
        const auto record = [&, caller = std::this_thread::get_id()](const Progress &progress) {
            EXPECT_EQ(std::this_thread::get_id(), caller);
            reports.push_back(progress.done);
            return goes_on;
        };
        const MosaicOptions options{.fit = fit, .per_page = 2, .threads = 2, .progress = record};
        const CheckedMosaic whole(web_photos(40), options);
        EXPECT_TRUE(std::ranges::is_sorted(reports) && reports.back() == 1);
        reports.clear();
        goes_on = false;
        const CheckedMosaic hurried(web_photos(40), options);
        EXPECT_EQ(reports.size(), 1U);
    }
}

TEST(Mosaic, NamesWhatIsWrong) {
    const Photos one{{4, 3}};
    for (const MosaicOptions &options : {MosaicOptions{.width = 0},
                                         {.height = SNUG_MAX_SIDE + 1},
                                         {.per_page = -1},
                                         {.gap = -1},
                                         {.max_crop = NAN},
                                         {.tolerance = -1},
                                         {.threads = -1},
                                         {.screens = {{1, 0, 1920, 1080}}},
                                         {.screens = {{0, 0, 0, 9}}},
                                         {.screens = {{0, 0, 9, 9}, {8, 8, 9, 9}}},
                                         {.fit = MosaicFit::kNone, .screens = {{0, 0, 9, 9}}}})
        EXPECT_EQ(arrange_mosaic(one, options).status(), SNUG_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(arrange_mosaic(one, {.border = 540}).status(), SNUG_ERROR_CONTRADICTION);
    EXPECT_EQ(arrange_mosaic(Photos(5, {1, 1}), {.width = 2, .height = 2}).status(),
              SNUG_ERROR_CONTRADICTION);
    EXPECT_EQ(arrange_mosaic(Photos(2, {4, 3}), {.gap = 2000}).status(), SNUG_ERROR_CONTRADICTION);
    for (const Size bad : {Size{0, 3}, {-1, 3}, {3, SNUG_MAX_SIDE + 1}})
        EXPECT_EQ(arrange_mosaic(Photos{{4, 3}, bad}).error_item(), 1U);
    const Mosaic empty = arrange_mosaic(Photos{});
    EXPECT_TRUE(empty && empty.page_count() == 0);
}

TEST(Mosaic, HasTheSameDefaultsInC) {
    const Photos photos = web_photos(7);
    snug_mosaic raw;
    const snug_status status = snug_mosaic_arrange(photos.data(), photos.size(), nullptr, &raw);
    EXPECT_EQ(mosaic_hash(Mosaic(status, raw, photos.size())), mosaic_hash(arrange_mosaic(photos)));
    EXPECT_EQ(snug_mosaic_arrange(nullptr, 1, nullptr, &raw), SNUG_ERROR_INVALID_ARGUMENT);
    snug_mosaic_free(&raw);
    snug_mosaic_free(nullptr);
    EXPECT_EQ(snug_mosaic_arrange(photos.data(), 1, nullptr, nullptr), SNUG_ERROR_INVALID_ARGUMENT);
}

} // namespace
} // namespace snug::test
