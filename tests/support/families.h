// Kinds of jobs that are unlike sprites and glyphs, on which a tuned search could lose to one plain pass.
#pragma once

#include "support/sets.h"

#include <array>

namespace snug::test {

struct Job {
    std::vector<Size> sizes;
    PackOptions options;
};

struct Family {
    const char *name;
    void (*fill)(Job &job, Dice &dice);
};

// Half lie and half stand.
inline void fill_with_bars(Job &job, Dice &dice) {
    const int32_t length = dice.roll(40, 300), thickness = dice.roll(2, 12);
    for (int32_t left = dice.roll(41, 200); left > 0; --left) {
        const Size bar{dice.roll(length, 2 * length), dice.roll(1, thickness)};
        job.sizes.push_back(left % 2 == 0 ? bar : Size{bar.h, bar.w});
    }
}

// Cabinet parts on boards, in millimetres, with a saw's kerf.
inline void fill_with_cut_list(Job &job, Dice &dice) {
    for (int32_t parts = dice.roll(3, 12); parts > 0; --parts) {
        const Size part{50 * dice.roll(6, 40) - 36, 50 * dice.roll(2, 12)};
        job.sizes.insert(job.sizes.end(), size_t(dice.roll(1, 6)), part);
    }
    job.options = {.width = 2440, .height = 1220, .gap = 3};
}

// Lines of text in a few heights.
inline void fill_with_labels(Job &job, Dice &dice) {
    for (int32_t left = dice.roll(10, 200); left > 0; --left)
        job.sizes.push_back({dice.roll(20, 400), 12 + 6 * dice.roll(0, 2)});
}

// Walls, strips of trim, and many specks.
inline void fill_with_lightmap_charts(Job &job, Dice &dice) {
    for (int32_t left = dice.roll(30, 300); left > 0; --left) {
        const auto side = [&] { return dice.roll(2, 4 << dice.roll(0, 5)); };
        job.sizes.push_back({side(), side()});
    }
    job.options.gap = 2;
}

inline void fill_with_staircase(Job &job, Dice &dice) {
    for (int32_t steps = dice.roll(20, 200), i = 1; i <= steps; ++i) job.sizes.push_back({i, steps + 1 - i});
}

inline void fill_with_few_icons(Job &job, Dice &dice) {
    const Size usual{dice.roll(16, 64), dice.roll(16, 64)};
    for (int32_t left = dice.roll(5, 40); left > 0; --left)
        job.sizes.push_back({usual.w - dice.roll(0, 2), usual.h - dice.roll(0, 2)});
}

inline void fill_with_small_pages(Job &job, Dice &dice) {
    for (int32_t left = dice.roll(4, 14); left > 0; --left)
        job.sizes.push_back({dice.roll(3, 24), dice.roll(3, 24)});
    job.options = {.max_width = dice.roll(24, 40), .max_height = 64, .gap = dice.roll(0, 3)};
}

// A few to a page.
inline void fill_with_photos(Job &job, Dice &dice) {
    for (int32_t left = dice.roll(20, 80); left > 0; --left)
        job.sizes.push_back({dice.roll(100, 800), dice.roll(100, 800)});
    job.options = {.width = 1024, .height = 1024};
}

inline constexpr std::array kFamilies{Family{"bars", fill_with_bars},
                                      Family{"cut list", fill_with_cut_list},
                                      Family{"labels", fill_with_labels},
                                      Family{"lightmap charts", fill_with_lightmap_charts},
                                      Family{"staircase", fill_with_staircase},
                                      Family{"few icons", fill_with_few_icons},
                                      Family{"small pages", fill_with_small_pages},
                                      Family{"photos", fill_with_photos}};

// An odd seed allows rotation.
inline Job make_job(const Family &family, uint32_t seed) {
    Dice dice(seed);
    Job job;
    family.fill(job, dice);
    job.options.rotate = seed % 2 == 1;
    return job;
}

} // namespace snug::test
