/* The knobs that every stage shares: time, chance and the shape of space. */
#ifndef MOTION_SPACE_H
#define MOTION_SPACE_H

#include "config/knob.h"
#include "kernels/layout.h"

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

/* The origin for an empty world that is about to receive an agent there. */
void space_choose_origin(const space_settings *self, const double first_agent[3], double origin[3]);

bool space_has_same_box(const space_settings *one, const space_settings *other);

Space space_for_step(const space_settings *self, const double origin[3], uint64_t step);

#endif
