/* The equations of docs/flocking.md, in doubles and over every pair. */
#ifndef TESTS_FLOCK_REFERENCE_H
#define TESTS_FLOCK_REFERENCE_H

#include "worlds.h"

/* The rounding error that docs/flocking.md states, as a share of the sizes of the terms in a sum. */
#define STATED_ROUNDING 1e-6

/* One agent after the next step. */
typedef struct forecast {
    double position[3]; /* not yet wrapped */
    double velocity[3];
    double allowance;         /* m/s: how far rounding may take the velocity */
    double mates_velocity[3]; /* the sum over those that it flocks with */
    uint32_t mates;
    uint32_t neighbours;
    bool doubtful; /* chance or rounding decides something, such as a pair at the very edge of a range */
} forecast;

/* For the world's present knobs. The result lives until the test ends. */
forecast *forecast_step(const throng_world *world, const agent *agents, uint32_t count);

/* Steps the world, and fails unless it does as forecast. Returns how many agents could be compared, which
 * is none if the step sampled a pile. `label` begins a failure's message. */
uint32_t compare_step(throng_world *world, const char *label);

#endif
