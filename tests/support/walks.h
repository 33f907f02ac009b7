/* Walkers for tests. A failure fails the test. */
#ifndef TESTS_WALKS_H
#define TESTS_WALKS_H

#include "navmeshes.h"

/* Kind 0 runs at 3.5 m/s and 30 Hz. More YAML may follow. */
#define RUNNERS                                                                                              \
    "world.step_rate: 30\nnavmesh.cache: false\nkinds.walker: {body.type: walker, speed.profile: run}\n"

/* The same, on a floor at height 0 that is 40 m square round the origin. */
#define SQUARE RUNNERS "level: {shape: box, size: [40, 1, 40], position: [0, -0.5, 0]}\n"

typedef struct walker {
    double position[3];
    double velocity[3];
    double facing[2];
    uint32_t route;
} walker;

throng_id spawn_walker(throng_world *world, uint32_t kind, const double position[3]);

/* A block of kind 0, in rows of `across` along z that go on along x, `spacing` apart. Returns their ids. */
throng_id *spawn_block(throng_world *world, uint32_t count, const double corner[3], uint32_t across,
                       double spacing);

walker read_walker(throng_world *world, throng_id id);

/* Everyone, in order of id, until the next call. */
const walker *read_walkers(throng_world *world);

void send_walker(throng_world *world, throng_id id, const double goal[3], float radius);
uint32_t count_with_route(throng_world *world, uint32_t status);

typedef struct trip {
    uint32_t steps;
    double length;
    uint32_t statuses; /* a bit for each that it had */
    walker end;
} trip;

/* Steps until the walker has arrived or given up, and fails if that takes more than `most_steps`. */
trip follow_walker(throng_world *world, throng_id id, uint32_t most_steps);

/* Steps until all have that status, and returns how many steps that took. */
uint32_t run_until_all(throng_world *world, uint32_t status, uint32_t most_steps);

/* By the navmesh's own questions: everyone stands on that of kind 0. */
void assert_all_on_navmesh(throng_world *world);

/* The least distance between two walkers. */
double least_separation(throng_world *world);

#endif
