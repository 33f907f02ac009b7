/* What `throng bench` and a peer send each other, as bytes in the machine's own layout.
 *
 * Standard input:  a peer_task, the workload's settings, and the workload's columns at the start.
 * Standard output: the same columns after `checked_step` steps, and then a peer_result.
 * A column is one float for each agent, in the same order both ways. */
#ifndef PEERS_EXCHANGE_H
#define PEERS_EXCHANGE_H

#include <stdint.h>

typedef struct peer_task {
    uint32_t agents;
    uint32_t steps;
    uint32_t checked_step;
    char device[256], platform[256]; /* the names of those that Throng runs on */
} peer_task;

typedef struct peer_result {
    double ms_per_step; /* the median */
    double mean_ms;
    uint32_t threads;
    char method[60]; /* which of its ways was the fastest */
} peer_result;

/* The knobs of one kind in a steered box. Its columns are x, y, z, vx, vy and vz. */
typedef struct flock_settings {
    float step_rate;
    float centre[3], size[3], margin, turn;
    float radius, separation_radius;
    float separation, alignment, cohesion;
    float min_speed, max_speed, max_acceleration;
} flock_settings;

/* A look-ahead. The level's vertices and then its indices follow. The columns are x, y, z and a unit heading,
 * and those sent back are each agent's choice and distance, as in throng_way. */
typedef struct ray_settings {
    float distance;
    uint32_t directions;
    uint32_t vertex_count, triangle_count;
} ray_settings;

/* Walkers. The level's vertices and indices follow, and then each walker's goal. The columns are x, y and z.
 * A run for quality sends back an `arrivals` in their place. */
typedef struct crowd_settings {
    float step_rate, radius, speed, acceleration, cell_size;
    uint32_t tile_cells, vertex_count, triangle_count, measures_quality;
} crowd_settings;

/* Its columns are x, y and z. */
typedef struct circles_settings {
    float radius, force;
} circles_settings;

/* The angle whose sine is the push at one radius, with the published model's value of pi. */
#define CIRCLES_TURN (-2 * 3.141F)

#endif
