/* The knobs that every stage shares: time, chance and the shape of space. */
#ifndef MOTION_SPACE_H
#define MOTION_SPACE_H

#include "config/knob.h"

typedef struct space_settings {
    uint32_t seed;
    double step_rate;
    uint32_t planar;
    uint32_t bounds; /* BOUNDS_... */
    double centre[3];
    double size[3];
    double margin;
    double turn;
    uint32_t keep_density;
    uint32_t crowding_limit;
} space_settings;

extern const knob_group space_knobs;

#endif
