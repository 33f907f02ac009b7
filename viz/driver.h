/* Driving an actor: where the user steers it, step by step, over floors and along walls. */
#ifndef VIZ_DRIVER_H
#define VIZ_DRIVER_H

#include <stdbool.h>

#include "cli/failure.h"

/* Starts zeroed. */
typedef struct driver {
    throng_id actor;     /* 0 for none */
    double direction[2]; /* along X and Z, of any length; none stands still */
    bool crouches, runs;
    bool is_followed; /* by the camera */
} driver;

/* The first actor after `actor` that is not a clue, or 0 past the last. 0 comes before the first. */
throng_id actor_after(throng_world *world, throng_id actor);

/* The one to drive if the user has chosen none: the first with no script, or else the first. */
throng_id actor_for_player(throng_world *world);

/* Takes `actor`, which may be 0, and hands the last one back to its script. */
void driver_take(driver *self, throng_world *world, throng_id actor);

/* Poses the actor for the coming step. One that has gone is let go. */
throng_status driver_step(driver *self, throng_world *world, throng_error *error);

/* Puts any actor's feet at a point, with no footstep. */
throng_status actor_put(throng_world *world, throng_id actor, const double point[3], throng_error *error);

#endif
