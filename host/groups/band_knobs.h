/* The knobs of bands and of traits. */
#ifndef GROUPS_BAND_KNOBS_H
#define GROUPS_BAND_KNOBS_H

#include "config/knob.h"

enum { TRAIT_COURAGE, TRAIT_AGGRESSION, TRAIT_PATIENCE, TRAIT_LOYALTY, TRAITS };

typedef struct band_settings {
    /* Each member's own. */
    double traits[TRAITS];
    double spreads[TRAITS];
    const char *faction;
    uint32_t rank;
    double leader_radius;
    double leader_courage;
    double rout_courage;
    double runner_loyalty;

    /* A band's, which are those of its faction's first kind. */
    double radius;
    double leave_distance;
    uint32_t size_limit;
    knob_names hostile;
    uint32_t shares;
    double stale_age;
    double calm_time;
    double rout_losses;
    double rout_time;
    double help_range;
} band_settings;

typedef struct band_timing {
    double grouping_interval;
    double turn_interval;
} band_timing;

extern const knob_group band_knobs, band_timing_knobs;

#endif
