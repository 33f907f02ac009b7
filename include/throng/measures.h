/* Measures of the swarm, reduced on the device. They change nothing, and have the same bits on every IEEE
 * device, since sums are taken in fixed point. docs/sweeps.md has the definitions.
 *
 * Each covers the agents whose kind has its bit in `kinds`. With nobody to measure, every real is NaN. */
#ifndef THRONG_MEASURES_H
#define THRONG_MEASURES_H

#include "agents.h"

typedef struct throng_spread {
    double mean;
    double least;
    double greatest;
    uint64_t count; /* of the values */
} throng_spread;

/* An agent at rest has no heading, and adds 0 to each mean. */
typedef struct throng_order {
    double centre[3];    /* the mean position; in a wrapped box, of the images nearest to it */
    double heading[3];   /* the mean of the unit velocities */
    double polarisation; /* its length: 1 if all go one way */
    double milling;      /* 1 if all circle the centre about one axis, in one sense */
    uint64_t count;
} throng_order;

/* How many agents are of those kinds. It does not wait for a step in flight. */
THRONG_API uint32_t throng_measure_count(const throng_world *world, uint32_t kinds);

/* Of "speed", or of any single-valued column but "id" and "tag". */
THRONG_API throng_status throng_measure_column(throng_world *world, uint32_t kinds, const char *name,
                                               throng_spread *spread);

/* Where the swarm is, and how much it moves as one. */
THRONG_API throng_status throng_measure_order(throng_world *world, uint32_t kinds, throng_order *order);

/* Of each agent's distance to the nearest other that is measured, however far away that is. A lone agent has
 * none. In a wrapped box, an agent that was put outside it may be missed until the next step brings it in.
 * The first call takes another four bytes an agent on the device. */
THRONG_API throng_status throng_measure_nearest(throng_world *world, uint32_t kinds, throng_spread *spread);

#endif
