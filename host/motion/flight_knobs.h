/* The numbers of one kind's travelling, clustering and avoidance. */
#ifndef MOTION_FLIGHT_KNOBS_H
#define MOTION_FLIGHT_KNOBS_H

#include "config/knob.h"

typedef struct flight_settings {
    double travel_strength;
    double travel_flocking;
    double arrival_radius;
    double leaving_radius;
    uint32_t points;
    double sphere_radius;
    double cluster_strength;
    double cluster_flocking;
    double reach;
    double restlessness;
    double look_seconds;
    uint32_t directions;
    double swerve_strength;
} flight_settings;

extern const knob_group flight_knobs;

#endif
