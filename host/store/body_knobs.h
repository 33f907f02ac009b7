/* The shape of a kind's bodies, and whether they fly or walk. */
#ifndef STORE_BODY_KNOBS_H
#define STORE_BODY_KNOBS_H

#include "config/knob.h"

enum { BODY_FLIER, BODY_WALKER };

/* A walker is an upright cylinder whose position is at its feet. A flier is a ball round its position. */
typedef struct body_settings {
    uint32_t type; /* BODY_... */
    double radius;
    double height;
    double step_height;
    double max_slope;
} body_settings;

extern const knob_group body_knobs;

#endif
