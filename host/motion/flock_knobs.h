/* The numbers of one kind's flocking. */
#ifndef MOTION_FLOCK_KNOBS_H
#define MOTION_FLOCK_KNOBS_H

#include "config/knob.h"

typedef struct flock_settings {
    double radius;
    uint32_t nearest;
    double field_of_view;
    double separation_radius;
    double separation;
    double alignment;
    double cohesion;
    double target[3];
    double seek;
    double avoid_radius;
    double avoid;
    double chase_radius;
    double chase;
    double min_speed;
    double max_speed;
    double max_acceleration;
} flock_settings;

extern const knob_group flock_knobs;

#endif
