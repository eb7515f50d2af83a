// A program against the C++ API of 0.1, which names every option. It must pass unchanged in every later
// release.
#include <snugpack/atlas.hpp>
#include <snugpack/cache.hpp>
#include <snugpack/mosaic.hpp>
#include <snugpack/pack.hpp>
#include <snugpack/tilt.hpp>

#include <cstdio>
#include <cstdlib>

#define CHECK(...) check(bool(__VA_ARGS__), #__VA_ARGS__)

namespace {

void check(bool holds, const char *condition) {
    if (holds) return;
    std::printf("no longer true: %s\n", condition);
    std::exit(1);
}

struct Sprite {
    int width, height;
};

void use_packer(const std::vector<Sprite> &sprites) {
    const snug::Layout layout = snug::pack(sprites, {.effort = snug::Effort::kFast,
                                                     .rotate = false,
                                                     .max_width = 64,
                                                     .max_height = 64,
                                                     .width = 40,
                                                     .height = 0,
                                                     .max_pages = 1,
                                                     .gap = 0,
                                                     .border = 0,
                                                     .multiple = 1,
                                                     .power_of_two = false,
                                                     .square = false,
                                                     .max_aspect = 2,
                                                     .rotatable = {false, true, true},
                                                     .groups = {0, 1, 1},
                                                     .pins = {snug::Pin{0, snug::Placement{0, 0, 0, false}}},
                                                     .algorithm = snug::Algorithm::kSkyline,
                                                     .order = snug::Order::kInput,
                                                     .custom_order = {0, 2, 1},
                                                     .threads = 1,
                                                     .seed = 0,
                                                     .time_limit = 0,
                                                     .progress = [](const snug::Progress &) { return true; },
                                                     .allocator = {},
                                                     .simd = SNUG_SIMD_AUTO});
    CHECK(layout && layout.status() == SNUG_OK && layout.size() == 3 && layout.end() - layout.begin() == 3);
    CHECK(layout.pages()[0].h == 40 && layout[1].x == 20 && layout.waste() == 0 &&
          layout.left_out_count() == 0);
    CHECK(layout.lower_bound_pages() == 1 && layout.lower_bound_area() == 1600 && layout.proved_optimal());
    CHECK(!layout.stopped_early());

    const auto size_of = [](const Sprite &sprite) { return snug::Size{sprite.width, -1}; };
    const snug::Layout refused = snug::pack(sprites, size_of);
    CHECK(!refused && refused.error_item() == 0 && refused.error_text()[0] != 0);
}

void use_atlas() {
    snug::Atlas atlas(64, 64, {.padding = 1, .alignment = 1, .rotate = false, .layers = 1, .allocator = {}});
    const std::vector<snug::Size> sizes{{10, 10}};
    std::vector<snug::Handle> handles(1);
    CHECK(atlas && atlas.c_atlas() != nullptr && atlas.reserve(4) == SNUG_OK);
    CHECK(atlas.adopt(sizes, snug::pack(sizes), handles) == SNUG_OK && atlas.get(handles[0]));
    const snug::AtlasItem item = atlas.add(30, 20).value_or(snug::AtlasItem{});
    CHECK(item.rect.w == 30 && atlas.remove(handles[0]) && atlas.plan_defragment(1000));
    atlas.drop_plan();
    const snug::Plan plan = atlas.plan_repack({.effort = snug::Effort::kFast,
                                               .max_width = 128,
                                               .max_height = 128,
                                               .max_layers = 1,
                                               .room_for = {70, 9}});
    CHECK(plan && plan.moves[0].handle == item.handle && plan.width == 128 && atlas.commit() == SNUG_OK);
    CHECK(atlas.grow(256, 256) == SNUG_OK && atlas.grow(256, 256, 2) == SNUG_OK && atlas.stats().layers == 2);
    atlas.for_each([&](const snug::AtlasItem &each) { CHECK(each.handle == item.handle); });
    atlas.reset(8, 8);
    CHECK(atlas.stats().item_count == 0);
}

void use_cache() {
    uint64_t evicted = 0;
    snug::Cache cache(32, 32,
                      {.padding = 0,
                       .alignment = 1,
                       .frames_in_flight = 0,
                       .upload_budget = 0,
                       .on_evict = [&](const snug::CacheItem &item) { evicted = item.key; },
                       .allocator = {}});
    CHECK(cache && cache.c_cache() != nullptr && cache.get(7, 32, 32).needs_upload());
    CHECK(cache.pin(7) && cache.unpin(7));
    cache.next_frame();
    const snug::Lookup found = cache.get(8, 4, 4);
    CHECK(found && found.answer == SNUG_MISS && found.rect.w == 4 && evicted == 7);
    cache.for_each([](const snug::CacheItem &item) { CHECK(item.key == 8); });
    CHECK(cache.invalidate(8) && cache.stats().evictions == 1);
}

void use_tilt_and_mosaic(const std::vector<Sprite> &sprites) {
    const snug::TiltLayout tilted = snug::tilt(sprites, {.width = 40, .height = 40});
    CHECK(tilted && tilted.page().w == 40 && tilted[0].cx > 0 && tilted.waste() == 0 &&
          !tilted.stopped_early());

    const snug::Mosaic mosaic = snug::arrange_mosaic(sprites, {.width = 400,
                                                               .height = 400,
                                                               .fit = snug::MosaicFit::kCrop,
                                                               .per_page = 3,
                                                               .gap = 0,
                                                               .border = 0,
                                                               .max_crop = 1,
                                                               .cost = snug::MosaicCost::kAxis,
                                                               .tolerance = 0,
                                                               .seed = 0,
                                                               .threads = 1,
                                                               .progress = {},
                                                               .allocator = {}});
    CHECK(mosaic && mosaic.page_count() == 1 && mosaic[0].place.w == 400 && mosaic.coverage() == 1);
    CHECK(mosaic.mean_crop() == 0 && mosaic.worst_crop() == 0);
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape)
    const std::vector<Sprite> sprites{{40, 20}, {20, 20}, {20, 20}};
    use_packer(sprites);
    use_atlas();
    use_cache();
    use_tilt_and_mosaic(sprites);
}
