/* The knobs of speeds, walking, errands and routes. */
#ifndef MOTION_WALK_KNOBS_H
#define MOTION_WALK_KNOBS_H

#include "config/knob.h"
#include "kernels/order_layout.h"

enum { PROFILE_CREEP, PROFILE_WALK, PROFILE_JOG, PROFILE_RUN, PROFILE_SPRINT };

typedef struct walk_settings {
    double speeds[SPEED_PROFILES]; /* NaN where the kind states none */
    uint32_t profile;
    double acceleration;
    double turn_rate;
    double personal_space;
    double squeeze;
    uint32_t priority;
    double range;
    double corner_margin;
    double climbing_speed;
    double fade;
    uint32_t roam_places;
    double roam_rest;
} walk_settings;

typedef struct route_settings {
    uint32_t budget;
    double slack;
} route_settings;

extern const char *const speed_profile_names[]; /* ends with NULL */
extern const knob_group walk_knobs;
extern const knob_group route_knobs;

#endif
