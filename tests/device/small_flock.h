/* The world that the tests of devices run. */
#ifndef TESTS_SMALL_FLOCK_H
#define TESTS_SMALL_FLOCK_H

#include "mock.h"
#include "support/worlds.h"

/* The defaults, with a small flock. It first clears the variables that would choose for the test. */
throng_world_def small_flock(void);

/* The state hash after a few steps. Destroys the world. */
uint64_t finish_run(throng_world *world);

/* The same of a new world. */
uint64_t hash_of_run(const throng_world_def *def);

#endif
