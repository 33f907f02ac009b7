/* The knobs of a scene's level and of each of its obstacles. */
#ifndef LEVEL_PART_KNOBS_H
#define LEVEL_PART_KNOBS_H

#include "config/knob.h"

/* After the first, in the order of THRONG_SHAPE_BOX and those that follow it. */
enum { CHOSEN_NONE, CHOSEN_BOX, CHOSEN_SPHERE, CHOSEN_CYLINDER, CHOSEN_CITY };

typedef struct part_settings {
    const char *file;
    double scale;
    uint32_t up;    /* THRONG_UP_... */
    uint32_t shape; /* CHOSEN_... */
    double size[3];
    uint32_t sides;
    uint32_t seed;
    double position[3];
    double rotation[3];
} part_settings;

extern const knob_collection obstacle_collection;
extern const knob_group level_knobs;
extern const knob_group obstacle_knobs;

#endif
