// The packer's tuned numbers. `./dev tune` chose them, and `./dev ablate` shows what each mechanism is worth.
// They are constants, except in those two programs.
#pragma once

#include <cstdint>

// NUMBER(name, value, largest) is a weight, a length or odds in 256ths. MECHANISM is the same for something
// that 0 turns off.
// clang-format off
#define SNUG_TUNING(NUMBER, MECHANISM)                                                                          \
    /* Budgets; see SolverRun::work_for */                                                                      \
                           \
    NUMBER(fast_trials, 3, 1000)                                             \
    NUMBER(default_base, 300, 100000) NUMBER(default_root, 330, 100000) NUMBER(default_grain, 38, 10000)        \
    NUMBER(default_trials, 44, 1000) MECHANISM(default_giants, 1400, 100000)                                     \
    /* The first trial */                                                                                       \
    NUMBER(few_items, 41, 200)       /* up to so many, all count as large */                                    \
    NUMBER(opening_width, 245, 340)  /* in 256ths of a square's side */                                         \
    MECHANISM(thin_items, 20, 100)   /* below this mean thickness, in 256ths of the length, all count as large */ \
    MECHANISM(tail_tries, 11, 12)     /* lower ceilings for the last rows */                                     \
    NUMBER(tail_depth, 39, 1000)                         \
    MECHANISM(width_trials, 48, 200) /* the trials after the first only change the width */                     \
    NUMBER(scan_transposed, 127, 256) NUMBER(scan_squareness, 125, 256) NUMBER(scan_gain, 13, 250) MECHANISM(opening_tries, 6, 64) MECHANISM(poor_opening, 380, 4000) NUMBER(poor_root, 34, 4000)            \
    /* Which items are large */                                                                                 \
    NUMBER(large_by_box, 48, 256) NUMBER(large_by_mean, 35, 256) NUMBER(large_rounds, 4, 12)                    \
    /* The gap filler; see FillWeights */                                                                       \
    NUMBER(by_width, 1, 255) NUMBER(by_area, 3, 255) NUMBER(urgency, 40, 1024) NUMBER(flatness, 38, 1024)       \
    MECHANISM(row_parts, 44, 48)     /* see RowSum */                                                           \
    NUMBER(row_end, 12, 64) NUMBER(row_unevenness, 8, 128)                                                     \
    /* Annealers */                                                                                             \
    NUMBER(trials_per_annealer, 15, 1000) NUMBER(max_annealers, 7, 16) NUMBER(first_epoch, 21, 1024)            \
    NUMBER(epoch_growth, 7, 64) NUMBER(survivors, 91, 128) MECHANISM(heat, 128, 1024)                           \
    NUMBER(first_gain, 86, 250) NUMBER(max_gain, 92, 250) NUMBER(gain_after_miss, 88, 256)                    \
    NUMBER(miss_margin, 24, 100) MECHANISM(fill_tolerance, 26, 256)                                             \
    MECHANISM(max_rects_items, 165, 2048) /* up to so many, some annealers use no gap filler */                 \
    MECHANISM(restart_share, 4, 64)                                              \
    /* Moves */                                                                                                 \
    MECHANISM(copy_width_odds, 119, 256) MECHANISM(threshold_odds, 18, 256)    \
    MECHANISM(weights_odds, 46, 256) MECHANISM(width_odds, 239, 256) MECHANISM(new_width_odds, 172, 256)         \
    MECHANISM(reorder_odds, 146, 256) MECHANISM(rule_odds, 13, 256)         \
    MECHANISM(cuts_odds, 53, 256) MECHANISM(transpose_odds, 212, 256)              \
    MECHANISM(advance_odds, 64, 256) MECHANISM(turn_odds, 73, 256) NUMBER(area_order_odds, 66, 256)             \
    NUMBER(top_left_odds, 59, 256)                                                                              \
    /* Several pages, and awkward sets */                                                                       \
    MECHANISM(first_fit_items, 24, 100) MECHANISM(plain_passes, 1, 1)                                           \
    MECHANISM(ruin_recreate, 1, 1) MECHANISM(refit, 1, 1)
// clang-format on

namespace snug::detail {

struct Tuning {
#define SNUG_TUNING_FIELD(name, value, largest) int32_t name = value;
    SNUG_TUNING(SNUG_TUNING_FIELD, SNUG_TUNING_FIELD)
#undef SNUG_TUNING_FIELD
};

#ifdef SNUGPACK_TUNABLE
inline thread_local Tuning tuning;
#else
inline constexpr Tuning tuning; // NOLINT(readability-identifier-naming): a variable in the other build
#endif

} // namespace snug::detail
