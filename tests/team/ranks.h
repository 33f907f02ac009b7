/* A team of worlds in one process, with a thread for each rank. A failure fails the test, unless it is asked
 * for. */
#ifndef TESTS_RANKS_H
#define TESTS_RANKS_H

#include <pthread.h>

#include "support/snapshots.h"

enum { MOST_RANKS = 5 };

typedef struct test_rank {
    struct test_team *team;
    uint32_t number;
    throng_world *world;
    throng_status status;
    const throng_message *sends;
} test_rank;

/* Runs on a rank's thread, so it asserts nothing. */
typedef throng_status rank_fn(test_rank *self, void *context);

typedef struct test_team {
    test_rank ranks[MOST_RANKS];
    uint32_t count;
    pthread_barrier_t barrier;
    rank_fn *task;
    void *context;
    bool cut_off; /* every exchange fails */
} test_team;

/* Empty worlds that allow code. Every other rank has one lane. */
test_team *make_team(uint32_t count);
void destroy_team(test_team *team);

/* All must end with the same status, which is returned. */
throng_status try_together(test_team *team, rank_fn *task, void *context);
void together(test_team *team, rank_fn *task, void *context);

/* Tasks. Their contexts are a scene, a `saved` and a uint32_t count. */
throng_status restart_rank(test_rank *self, void *scene);
throng_status load_rank(test_rank *self, void *bytes);
throng_status step_rank(test_rank *self, void *steps);

/* In its hash and in its snapshot. */
void assert_team_equals(test_team *team, throng_world *world);

/* Steps both, and compares them. */
void compare_steps(test_team *team, throng_world *world, uint32_t steps);

#endif
