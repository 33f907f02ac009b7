/* A level field, 60 m square, for walkers with minds. */
#ifndef TESTS_FIELD_H
#define TESTS_FIELD_H

#include "lab.h"

/* At 20 Hz. A wall runs from (10, -6) to (10, 6), and a roof that no route leads to is over (-20, 20). The
 * one kind, "guard", has the tree "t", and sees, hears and is hurt. */
#define FIELD                                                                                                \
    "world.step_rate: 20\n"                                                                                  \
    "level: {shape: box, size: [60, 1, 60], position: [0, -0.5, 0]}\n"                                       \
    "obstacles:\n"                                                                                           \
    "  wall: {size: [0.2, 4, 12], position: [10, 2, 0]}\n"                                                   \
    "  house: {size: [6, 4, 6], position: [-20, 2, 20]}\n"                                                   \
    "kinds.guard: {body.type: walker, mind.tree: t, health.max: 100, hearing.range: 20, sight.radius: 25,\n" \
    "              relationships.default: enemy}\n"

/* Starts over in `*world`, or makes it, with one guard at (x, 0, z). `more` has the tree. */
throng_id field_start(throng_world **world, const char *more, double x, double z);

/* As seen from above. */
double distance_from(throng_world *world, throng_id id, double x, double z);

#endif
