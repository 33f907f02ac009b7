/* Where each target is and how it moves, and which one a kind follows. */
#ifndef MOTION_TARGET_KNOBS_H
#define MOTION_TARGET_KNOBS_H

#include <throng/targets.h>

#include "config/knob.h"

enum { ORDER_LISTED, ORDER_RANDOM };

typedef struct target_settings {
    double position[3];
    knob_points places;
    uint32_t order; /* ORDER_... */
    double interval;
    double area_centre[3];
    double area_size[3];
} target_settings;

typedef struct follower_settings {
    uint32_t target; /* or NO_ENTRY */
} follower_settings;

extern const knob_collection target_collection;
extern const knob_group target_knobs;
extern const knob_group follower_knobs;

#endif
