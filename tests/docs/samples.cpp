// What the manual's C++ samples leave to the reader. tests/tool/test_docs.py writes the samples to the files
// that are included here. The headers come first, so that a sample's own #include does nothing in a function.
#include <snugpack/atlas.hpp>
#include <snugpack/cache.hpp>
#include <snugpack/mosaic.hpp>
#include <snugpack/pack.hpp>
#include <snugpack/tilt.hpp>

#include <cassert>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>

namespace {

int fail(const char *cause) {
    std::cerr << cause << '\n';
    return 1;
}

int pack_sizes() {
    struct Sprite {
        std::string name;
        int w, h;
    };
    const std::vector<Sprite> sprites{{"hero", 60, 40}, {"tree", 20, 60}};
#include "README/pack-sizes.cpp"
    assert(layout.waste() == 0);
    return 0;
}

int pack_other_types() {
    struct Label {
        std::string text;
        struct {
            int dx, dy;
        } box;
    };
    const std::vector<Label> labels{{"upright", {10, 300}}, {"flat", {300, 10}}};
#include "packing/packing.cpp"
    assert(layout && layout.pages()[0].h == 10 && layout[0].rotated);
    return 0;
}

int choose_from_a_stock() {
    const std::vector<snug::Size> parts{{2000, 600}, {1200, 600}, {2000, 600}};
#include "packing/choose-from-a-stock-of-pages.cpp"
    assert(layout && layout.cost() == 40 && layout.pages().size() == 2);
    return 0;
}

int scale_to_fit() {
    const std::vector<snug::Size> charts(4, {100, 100});
#include "packing/scale-to-fit-a-page.cpp"
    assert(layout && snug::scaled_size(charts[0], layout.scale()).w == 511);
    return 0;
}

int stop_early() {
    struct {
        bool cancelled = false;
        void show(double, double waste) { cancelled = waste < 1; }
    } bar;
    std::vector<snug::Size> sprites;
    for (int i = 0; i < 40; ++i) sprites.push_back({100 + i * 37 % 91, 100 + i * 53 % 89});
#include "packing/set-the-time-or-stop-early.cpp"
    assert(layout && bar.cancelled && layout.stopped_early());
    return 0;
}

int turn_by_any_angle() {
    const std::vector<snug::Size> tiles(5, {60, 60});
    int leaning = 0;
    const auto draw = [&](snug::Size, double, double, double angle) { leaning += angle != 0 && angle != 90; };
#include "packing/turn-by-any-angle.cpp"
    assert(leaning > 0);
    return 0;
}

int add_and_remove() {
    const int w = 60;
    const int h = 40;
    snug::Rect uploaded{};
    const auto upload = [&](snug::Rect rect, int) { uploaded = rect; };
#include "atlas/add-and-remove.cpp"
    assert(uploaded.w == w && uploaded.h == h && atlas.stats().item_count == 0);
    return 0;
}

int adopt_a_layout() {
    snug::Atlas atlas(1024, 1024, {.padding = 1});
    const std::vector<snug::Size> sizes{{900, 900}, {20, 60}, {800, 800}};
#include "atlas/start-from-a-packed-layout.cpp"
    assert(atlas.get(handles[1])->rect.x == layout[1].x && handles[2] == 0);
    return 0;
}

// Remembers which picture starts at each layer, x and y.
struct Texture {
    Texture(int, int, int) {}
    int &at(snug::Rect rect, int layer) { return pictures[{layer, rect.x, rect.y}]; }
    void copy(Texture &source, snug::Rect from, int from_layer, snug::Rect to, int to_layer) {
        for (const auto &[start, picture] : std::map(source.pictures)) {
            const auto [layer, x, y] = start;
            if (layer == from_layer && x >= from.x && x < from.x + from.w && y >= from.y &&
                y < from.y + from.h)
                pictures[{to_layer, to.x + x - from.x, to.y + y - from.y}] = picture;
        }
    }

    std::map<std::tuple<int, int, int>, int> pictures;
};

int repack() {
    const int w = 200;
    const int h = 200;
    snug::Atlas atlas(128, 128);
    Texture texture(128, 128, 1);
    for (const int side : {30, 40, 50}) texture.at(atlas.add(side, side)->rect, 0) = side;
#include "atlas/when-an-add-fails.cpp"
    atlas.for_each([&](const snug::AtlasItem &item) { assert(texture.at(item.rect, 0) == item.rect.w); });
    assert(atlas.add(w, h));
    return 0;
}

int cache_each_frame() {
    struct Image {
        uint64_t key;
        int w, h;
    };
    const std::vector<Image> visible{{7, 60, 40}, {8, 20, 60}, {9, 3000, 1}};
    Texture texture(2048, 2048, 1);
    int frames = 0;
    int draws = 0;
    const auto start_frame = [&] { return frames++ < 5; };
    const auto upload = [&](const Image &image, snug::Rect rect) { texture.at(rect, 0) += image.w; };
    const auto draw = [&](const Image &image, snug::Rect rect) {
        assert(texture.at(rect, 0) == image.w);
        ++draws;
    };
#include "README/cache-glyphs-or-stream-sprites.cpp"
    assert(draws == 10);
    return 0;
}

int cache_a_whole_frame() {
    struct Image {
        uint64_t key;
        int w, h;
    };
    const std::vector<Image> visible{{7, 60, 40}, {8, 20, 40}};
    snug::Cache cache(256, 256);
    int painted = 0;
    int uploaded = 0;
    const auto paint_into_copy = [&](uint64_t, snug::Rect rect) { painted += rect.w * rect.h; };
    const auto upload_from_copy = [&](snug::Rect rect, int) { uploaded += rect.w * rect.h; };
#include "cache/a-whole-frame-at-once.cpp"
    assert(painted == 3200 && uploaded >= painted);
    return 0;
}

int arrange_photos() {
    const std::vector<snug::Size> photos(18, {400, 300});
    std::set<int> pages;
    const auto draw = [&](snug::Size photo, int page, snug::Rect crop, snug::Rect place) {
        assert(crop.x + crop.w <= photo.w && place.x + place.w <= 1280);
        pages.insert(page);
    };
#include "collage/in-your-own-program.cpp"
    assert(pages.size() == 2);
    return 0;
}

} // namespace

int main() {
    return pack_sizes() || pack_other_types() || choose_from_a_stock() || scale_to_fit() || stop_early() ||
           turn_by_any_angle() || add_and_remove() || adopt_a_layout() || repack() || cache_each_frame() ||
           cache_a_whole_frame() || arrange_photos();
}
