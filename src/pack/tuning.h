// The packer's tuned numbers. `./dev tune` chose them, and `./dev ablate` shows what each mechanism is worth.
// They are constants, except in those two programs, which know them by the list in bench/knobs.h.
#pragma once

#include <cstdint>

namespace snug::detail {

// Odds and shares are in 256ths.
struct Tuning {
    // The default effort's work; see SolverRun::work_for.
    int32_t default_base = 260, default_root = 270, default_grain = 38, default_trials = 44,
            default_giants = 1500;

    // The first layout
    int32_t few_items = 41;      // up to so many, all count as large
    int32_t thin_items = 20;     // they also do if they are thinner than this share of their length
    int32_t opening_width = 245; // as a share of a square's side
    int32_t grid_share = 64;     // equal items are laid as a grid if others cover less than this share
    int32_t opening_tries = 6;   // widths, for the large items alone
    int32_t tail_tries = 11;     // lower ceilings, for the last rows
    int32_t tail_depth = 39;     // of those rows, as a share of a typical item's side
    int32_t poor_opening = 380, poor_root = 34; // further work for each share of waste
    int32_t width_trials = 48;                  // so many further trials only change the width
    int32_t scan_squareness = 125;              // the share of widths, from the widest, that they leave out
    int32_t scan_gain = 13;                     // their target gain; see Annealer

    // An item is large from this share of the box's side, and from so many 16ths of the mean side.
    int32_t large_by_box = 48, large_by_mean = 35;
    int32_t large_rounds = 4, next_by_box = 24; // see Mutator::usual_large_side

    // The gap filler; see FillWeights and RowSum.
    int32_t by_width = 1, by_area = 3, urgency = 40, flatness = 38;
    int32_t row_parts = 44;     // that one subset sum considers
    int32_t row_end = 12;       // the stretch that it closes, in items
    int32_t row_unevenness = 8; // the share by which their heights may differ

    // Annealers
    int32_t trials_per_annealer = 15, max_annealers = 7;
    int32_t first_epoch = 21; // in 4096ths of the budget
    int32_t epoch_growth = 7; // in 16ths
    int32_t survivors = 91;   // their share after each round
    int32_t heat = 128;       // the most for a copy; see Genome
    int32_t first_gain = 86, max_gain = 92;
    int32_t gain_after_miss = 88;  // the least share of it that is kept
    int32_t miss_margin = 24;      // the room that a missed item needs, in 16ths of its area
    int32_t fill_tolerance = 26;   // the loss at which a fill is abandoned, in 16ths of the room to spare
    int32_t max_rects_items = 165; // up to so many, half of the annealers use no gap filler
    int32_t restart_share = 4;     // of the beam restarts' work, against 2 for the annealers

    // Moves; see Mutator.
    int32_t width_odds = 239, max_rects_width_odds = 200, new_width_odds = 172, copy_width_odds = 119,
            transpose_odds = 212;
    int32_t threshold_odds = 18, weights_odds = 20, rule_odds = 13, top_left_odds = 59, cuts_odds = 53;
    int32_t reorder_odds = 146, area_order_odds = 66, advance_odds = 64, turn_odds = 73;

    // Several pages, and awkward sets
    int32_t first_fit_items = 24;                           // it is tried up to so many a page
    int32_t plain_passes = 1, ruin_recreate = 1, refit = 1; // 0 turns it off
};

#ifdef SNUGPACK_TUNABLE
inline thread_local Tuning tuning;
#else
inline constexpr Tuning tuning; // NOLINT(readability-identifier-naming): a variable in the other build
#endif

} // namespace snug::detail
