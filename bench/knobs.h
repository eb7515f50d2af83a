// The numbers of src/pack/tuning.h by name, each with the largest value that the packer can take.
#pragma once

#include "pack/tuning.h"

#include <array>
#include <cstddef>

namespace snug::bench {

struct Knob {
    const char *name;
    int32_t detail::Tuning::*value;
    int32_t largest;
};

#define SNUG_KNOB(name, largest)                                                                             \
    Knob { #name, &detail::Tuning::name, largest }

// 0 turns each of the first kMechanisms off.
constexpr size_t kMechanisms = 27;
inline constexpr std::array kKnobs{SNUG_KNOB(default_giants, 100000),
                                   SNUG_KNOB(thin_items, 100),
                                   SNUG_KNOB(tail_tries, 12),
                                   SNUG_KNOB(width_trials, 200),
                                   SNUG_KNOB(opening_tries, 64),
                                   SNUG_KNOB(poor_opening, 4000),
                                   SNUG_KNOB(row_parts, 48),
                                   SNUG_KNOB(heat, 1024),
                                   SNUG_KNOB(fill_tolerance, 256),
                                   SNUG_KNOB(max_rects_items, 2048),
                                   SNUG_KNOB(restart_share, 64),
                                   SNUG_KNOB(copy_width_odds, 256),
                                   SNUG_KNOB(threshold_odds, 256),
                                   SNUG_KNOB(weights_odds, 256),
                                   SNUG_KNOB(width_odds, 256),
                                   SNUG_KNOB(new_width_odds, 256),
                                   SNUG_KNOB(reorder_odds, 256),
                                   SNUG_KNOB(rule_odds, 256),
                                   SNUG_KNOB(cuts_odds, 256),
                                   SNUG_KNOB(transpose_odds, 256),
                                   SNUG_KNOB(advance_odds, 256),
                                   SNUG_KNOB(turn_odds, 256),
                                   SNUG_KNOB(first_fit_items, 100),
                                   SNUG_KNOB(plain_passes, 1),
                                   SNUG_KNOB(ruin_recreate, 1),
                                   SNUG_KNOB(refit, 1),
                                   SNUG_KNOB(grid_share, 256),

                                   SNUG_KNOB(default_base, 100000),
                                   SNUG_KNOB(default_root, 100000),
                                   SNUG_KNOB(default_grain, 10000),
                                   SNUG_KNOB(default_trials, 1000),
                                   SNUG_KNOB(few_items, 200),
                                   SNUG_KNOB(opening_width, 340),
                                   SNUG_KNOB(tail_depth, 1000),
                                   SNUG_KNOB(scan_squareness, 256),
                                   SNUG_KNOB(scan_gain, 250),
                                   SNUG_KNOB(poor_root, 4000),
                                   SNUG_KNOB(large_by_box, 256),
                                   SNUG_KNOB(large_by_mean, 256),
                                   SNUG_KNOB(large_rounds, 12),
                                   SNUG_KNOB(next_by_box, 256),
                                   SNUG_KNOB(by_width, 255),
                                   SNUG_KNOB(by_area, 255),
                                   SNUG_KNOB(urgency, 1024),
                                   SNUG_KNOB(flatness, 1024),
                                   SNUG_KNOB(row_end, 64),
                                   SNUG_KNOB(row_unevenness, 128),
                                   SNUG_KNOB(trials_per_annealer, 1000),
                                   SNUG_KNOB(max_annealers, 16),
                                   SNUG_KNOB(first_epoch, 1024),
                                   SNUG_KNOB(epoch_growth, 64),
                                   SNUG_KNOB(survivors, 128),
                                   SNUG_KNOB(first_gain, 250),
                                   SNUG_KNOB(max_gain, 250),
                                   SNUG_KNOB(gain_after_miss, 256),
                                   SNUG_KNOB(miss_margin, 100),
                                   SNUG_KNOB(area_order_odds, 256),
                                   SNUG_KNOB(top_left_odds, 256),
                                   SNUG_KNOB(max_rects_width_odds, 256)};

} // namespace snug::bench
