/* How many of a kind a scene starts with, and where, and how long a run of it is. */
#ifndef WORLD_SPAWN_KNOBS_H
#define WORLD_SPAWN_KNOBS_H

#include "config/knob.h"

enum { SPAWN_BOX, SPAWN_BALL };

typedef struct spawn_settings {
    uint32_t count;
    uint32_t shape; /* SPAWN_... */
    double centre[3];
    double size[3];
    double velocity[3];
    double speed;
} spawn_settings;

extern const knob_group spawn_knobs;
extern const knob_group run_knobs; /* which only the commands read */

#endif
